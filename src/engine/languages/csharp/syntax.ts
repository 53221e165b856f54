import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  callReader,
  hasToken,
  type Imported,
  reach,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";

const called = callReader({
  selections: "member_access_expression conditional_access_expression member_binding_expression qualified_name",
  instances: "generic_name",
  names: "identifier",
});

const argumentsOf = (node: Syntax) => node.ofType("argument_list")?.children ?? [];

/** The grammar leaves the type and the name of `params int[] rest` directly in the list. */
function parametersIn(list: Syntax): WrittenParameter[] {
  const written = list.allOfType("parameter").map((node): WrittenParameter => {
    const modifiers = node.allOfType("modifier").map(({ text }) => text);
    return {
      node,
      name: node.get("name")?.text,
      type: reach(node.ofType("modifier") ?? node.get("type"), node.get("type")),
      default: node.has("=") ? node.last : undefined,
      passed: modifiers.includes("this") ? "receiver" : modifiers.includes("params") ? "rest" : "either",
    };
  });
  const [type, name] = [list.get("type"), list.get("name")];
  return name ? [...written, { node: reach(type, name) ?? name, name: name.text, type, passed: "rest" }] : written;
}

function headerOf(node: Syntax) {
  const list = node.ofType("parameter_list", "bracketed_parameter_list");
  const body = node.ofType("block", "arrow_expression_clause");
  return list && { parameters: parametersIn(list), result: node.get("returns") ?? node.get("type"), body };
}

function usingOf(node: Syntax): Imported[] {
  const path = node.last ?? node;
  const isForwarded = node.has("global") || undefined;
  return [{ from: path.text, names: [wholeModule(path, node.get("name")?.text)], isForwarded }];
}

export const syntax: SyntaxTable = {
  strings: "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression character_literal",
  interpolations: "interpolation",
  stringParts: "interpolation_brace interpolation_format_clause",
  branches: {
    "if_statement conditional_expression catch_clause when_clause": true,
    "for_statement foreach_statement while_statement do_statement": true,
    switch_section: hasToken("case"),
    switch_expression_arm: ({ first }) => first?.type !== "discard",
    "binary_expression assignment_expression": hasToken("&&", "||", "??", "??="),
  },

  wrappers: "variable_declaration field_declaration event_field_declaration",
  decorators: { attribute: true },
  decoratorLists: "attribute_list",
  bases: {
    "class_declaration struct_declaration interface_declaration record_declaration": (node) =>
      node.ofType("base_list")?.children.filter(({ type }) => type !== "argument_list") ?? [],
  },
  headers: {
    "method_declaration constructor_declaration local_function_statement delegate_declaration": headerOf,
    "operator_declaration conversion_operator_declaration indexer_declaration": headerOf,
    "class_declaration struct_declaration record_declaration": headerOf,
  },

  calls: {
    invocation_expression: (node) => called(node.get("function"), { given: argumentsOf(node) }),
    object_creation_expression: (node) => called(node.get("type"), { form: "construction", given: argumentsOf(node) }),
    "implicit_object_creation_expression constructor_initializer"(node) {
      const word = node.tokens.find((token) => token !== ":") ?? "";
      const index = node.text.indexOf(word);
      const name = node.spanning(node.start + index, node.start + index + word.length);
      return [{ name, form: "construction", given: argumentsOf(node) }];
    },
  },
  arguments: { argument: (node) => ({ node, name: node.get("name")?.text, value: node.last }) },

  imports: { using_directive: usingOf },
  statements: { global_statement: true },
};
