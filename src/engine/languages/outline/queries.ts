/**
 * A tree-sitter query for each outline language. A pattern captures either a `@call`, or a declaration under its
 * `SymbolKind` together with its `@name`. Several names are joined with dots. Of two patterns for one node, the first wins.
 */
export const QUERIES: Record<string, string> = {
  clojure: `
    (list_lit . (sym_lit) @_form . (sym_lit name: (_) @name) (#match? @_form "^(.+/)?def(n-?|macro|multi|method|test)$")) @function
    (list_lit . (sym_lit) @_form . (sym_lit name: (_) @name) (#any-of? @_form "defrecord" "deftype")) @class
    (list_lit . (sym_lit) @_form . (sym_lit name: (_) @name) (#eq? @_form "defprotocol")) @interface
    (list_lit . (sym_lit) @_form . (sym_lit name: (_) @name) (#any-of? @_form "def" "defonce")) @variable
    (list_lit . (sym_lit) @_form (list_lit . (sym_lit name: (_) @name)) @method (#eq? @_form "defprotocol"))
    (list_lit (sym_lit name: (_) @call))
    (anon_fn_lit (sym_lit name: (_) @call))`,
  css: `
    (stylesheet (rule_set (selectors . [(class_selector . (class_name) @name) (id_selector . (id_name) @name)])) @key)
    (rule_set (selectors) @_on (block (declaration (property_name) @name) @key) (#eq? @_on ":root") (#match? @name "^--"))
    (keyframes_statement (keyframes_name) @name) @key`,
  elm: `
    (file (value_declaration (function_declaration_left . (lower_case_identifier) @name)) @function)
    (type_annotation name: (_) @name) @function
    (port_annotation name: (_) @name) @function
    (type_declaration name: (_) @name) @type
    (type_alias_declaration name: (_) @name) @type
    (value_qid (lower_case_identifier) @call)`,
  gdscript: `
    (class_name_statement name: (_) @name) @class
    (class_definition name: (_) @name) @class
    (function_definition name: (_) @name) @function
    (enum_definition name: (_) @name) @enum
    (signal_statement name: (_) @name) @field
    (variable_statement name: (_) @name) @variable
    (const_statement name: (_) @name) @variable
    (call . (identifier) @call)
    (attribute_call . (identifier) @call)`,
  gleam: `
    (function name: (_) @name) @function
    (type_definition (type_name name: (_) @name)) @type
    (type_alias (type_name name: (_) @name)) @type
    (constant name: (_) @name) @variable
    (function_call function: [(identifier) @call (field_access field: (_) @call)])
    (binary_expression "|>" right: [(identifier) @call (field_access field: (_) @call)])`,
  haskell: `
    (declarations [(signature name: (_) @name) (function name: (_) @name) (bind name: (_) @name)] @function)
    (class_declarations (signature name: (_) @name) @method)
    (instance_declarations [(function name: (_) @name) (bind name: (_) @name)] @method)
    (data_type name: (_) @name) @type
    (newtype name: (_) @name) @type
    (type_synomym name: (_) @name) @type
    (class name: (_) @name) @interface
    (instance name: (_) @name patterns: (_) @name) @module
    (expression/variable) @call
    (qualified id: (variable) @call)
    (infix_id (variable) @call)`,
  hcl: `
    (config_file (body (block (string_lit (template_literal) @name) . (string_lit (template_literal) @name)) @variable))
    (config_file (body (block (string_lit (template_literal) @name)) @variable))
    (block (identifier) @_block (body (attribute (identifier) @name) @variable) (#eq? @_block "locals"))`,
  latex: `
    (chapter text: (curly_group (text) @name)) @key
    (section text: (curly_group (text) @name)) @key
    (subsection text: (curly_group (text) @name)) @key
    (new_command_definition declaration: (curly_group_command_name (command_name) @name)) @function
    (old_command_definition declaration: (_) @name) @function
    (generic_command command: (_) @call)`,
  nix: `
    (binding attrpath: (attrpath (identifier) @name .) expression: (function_expression)) @function
    (let_expression (binding_set (binding attrpath: (_) @name) @variable))
    (apply_expression function: [(variable_expression) @call (select_expression attrpath: (attrpath (identifier) @call .))])`,
  perl: `
    (package_statement (package_name) @name) @module
    (function_definition name: (_) @name) @function
    (call_expression_with_bareword function_name: (_) @call)
    (method_invocation function_name: (identifier) @call)`,
  powershell: `
    (function_statement (function_name) @name) @function
    (class_statement . (simple_name) @name) @class
    (class_method_definition (simple_name) @name) @method
    (enum_statement (simple_name) @name) @enum
    (command (command_name) @call)
    (invokation_expression (member_name) @call)`,
  r: `
    (binary_operator lhs: (identifier) @name operator: ["<-" "<<-" "="] rhs: (function_definition)) @function
    (binary_operator lhs: (identifier) @name rhs: (call function: (_) @_maker) (#match? @_maker "(R6|setRef|set)Class$")) @class
    (program (binary_operator lhs: (identifier) @name operator: ["<-" "="]) @variable)
    (call function: (identifier) @_list (arguments (argument name: (identifier) @name value: (function_definition)) @method) (#eq? @_list "list"))
    (call function: [(identifier) @call (namespace_operator rhs: (_) @call) (extract_operator rhs: (_) @call)])`,
  scss: `
    (mixin_statement (name) @name) @function
    (function_statement (name) @name) @function
    (stylesheet (declaration (variable_name) @name) @variable)
    (stylesheet (rule_set (selectors . (class_selector . (class_name) @name))) @key)
    (include_statement (identifier) @call)
    (call_expression (function_name) @call)`,
  zig: `
    (function_declaration name: (_) @name) @function
    (test_declaration [(string (string_content) @name) (identifier) @name]) @function
    (variable_declaration . (identifier) @name [(struct_declaration) (union_declaration) (opaque_declaration)]) @class
    (variable_declaration . (identifier) @name (enum_declaration)) @enum
    (source_file (variable_declaration . (identifier) @name) @variable (#not-match? @variable "^[^=]*= *@import"))
    (call_expression function: [(identifier) @call (field_expression member: (_) @call)])`,
};
