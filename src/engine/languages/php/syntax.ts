/** What the nodes of PHP's grammar mean for the syntax record. */
import type { Lexed } from "../../syntax/prose.ts";
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { callReader, hasToken, type Imported, importedName, type SyntaxTable } from "../../syntax/tree-sitter/table.ts";

const called = callReader({ selections: "qualified_name relative_name", names: "name relative_scope" });
const argumentsOf = (node: Syntax) => node.ofType("arguments")?.children ?? [];

const parameterOf = (node: Syntax): WrittenParameter => ({
  node,
  name: node.get("name")?.text.replace(/^&?\$/, ""),
  type: node.get("type"),
  default: node.get("default_value"),
  passed: node.type === "variadic_parameter" ? "rest" : "either",
});

/** `use Shop\Cart as Basket, Shop\Till;` and `use Shop\{Cart, Till};` */
function usesOf(node: Syntax): Imported[] {
  const prefix = node.ofType("namespace_name")?.text;
  return (node.get("body") ?? node).allOfType("namespace_use_clause").map((clause) => {
    const path = clause.first ?? clause;
    const from = [prefix, path.ofType("namespace_name")?.text].filter(Boolean).join("\\");
    return { from, names: [importedName(path.last ?? path, clause.get("alias")?.text)] };
  });
}

function includeOf(node: Syntax, _: Syntax, lexed: Lexed): Imported[] {
  const path = node.first?.type === "parenthesized_expression" ? node.first.first : node.first;
  return path ? [{ from: lexed.literalAt(path) ?? path.text, names: [] }] : [];
}

export const syntax: SyntaxTable = {
  strings: "string encapsed_string heredoc nowdoc shell_command_expression text",
  interpolations: "encapsed_string heredoc_body shell_command_expression",
  stringParts: "string_content escape_sequence",
  branches: {
    "if_statement else_if_clause conditional_expression catch_clause case_statement match_conditional_expression": true,
    "for_statement foreach_statement while_statement do_statement": true,
    "binary_expression augmented_assignment_expression": hasToken("&&", "||", "??", "??=", "and", "or"),
  },

  wrappers: "property_declaration const_declaration",
  decorators: { attribute: true },
  decoratorLists: "attribute_list attribute_group",
  bases: {
    "class_declaration interface_declaration enum_declaration trait_declaration": (node) =>
      [
        ...node.allOfType("base_clause", "class_interface_clause"),
        ...(node.get("body")?.allOfType("use_declaration") ?? []),
      ].flatMap((clause) => clause.allOfType("name", "qualified_name")),
  },
  headers: {
    "function_definition method_declaration": (node) => ({
      parameters: node.inside("parameters").map(parameterOf),
      result: node.get("return_type"),
      body: node.get("body"),
    }),
  },

  calls: {
    function_call_expression: (node) => called(node.get("function"), { given: argumentsOf(node) }),
    "member_call_expression nullsafe_member_call_expression scoped_call_expression": (node) =>
      called(node.get("name"), { receiver: node.first, given: argumentsOf(node) }),
    object_creation_expression: (node) => called(node.first, { form: "construction", given: argumentsOf(node) }),
  },
  arguments: {
    argument(node) {
      const spread = node.last?.type === "variadic_unpacking" ? "positions" : undefined;
      return { node, name: node.get("name")?.text, value: node.last, spread };
    },
    // `strlen(...)` makes a closure, which may be given anything.
    variadic_placeholder: (node) => ({ node, spread: "positions" }),
  },
  tests: { cases: /^(it|test)$/, suites: /^describe$/, blocks: "anonymous_function arrow_function" },

  imports: {
    namespace_use_declaration: usesOf,
    "require_expression require_once_expression include_expression include_once_expression": includeOf,
  },
  deferred: { "function_definition method_declaration anonymous_function arrow_function": true },
  directives: (root) => root.allOfType("declare_statement").flatMap(({ first }) => first?.text ?? []),
  statements: {
    "expression_statement echo_statement return_statement if_statement switch_statement try_statement": true,
    "for_statement foreach_statement while_statement do_statement": true,
  },
};
