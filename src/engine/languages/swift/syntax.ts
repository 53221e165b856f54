import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  callReader,
  type Given,
  hasToken,
  reach,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";

const TYPE = /_type$/;

const called = callReader({ selections: "navigation_expression navigation_suffix", names: "simple_identifier" });
const isType = ({ type }: Syntax) => TYPE.test(type);

/** The grammar puts a default after its parameter. */
function headerOf(node: Syntax) {
  const parts = node.children;
  const parameters = parts.flatMap((parameter, at): WrittenParameter[] => {
    if (parameter.type !== "parameter") return [];
    const [label, inner = label] = parameter.allOfType("simple_identifier");
    const value = parts[at + 1]?.field === "default_value" ? parts[at + 1] : undefined;
    const isLabelled = label?.text !== "_";
    return [
      {
        node: reach(parameter, value) ?? parameter,
        name: (isLabelled ? label : inner)?.text,
        type: reach(parameter.ofType("parameter_modifiers") ?? parameter.children.find(isType), parameter),
        default: value,
        passed: parameter.has("...") ? "rest" : isLabelled ? "name" : "position",
      },
    ];
  });
  return { parameters, result: node.has("->") ? parts.findLast(isType) : undefined, body: node.get("body") };
}

function argumentsIn(suffix: Syntax | undefined) {
  const parts = suffix?.children ?? [];
  const trailing = parts.flatMap((node, at): Given[] => {
    const label = parts[at - 1]?.type === "simple_identifier" ? parts[at - 1]?.text : undefined;
    return node.type === "lambda_literal" ? [{ node, name: label }] : [];
  });
  return { given: suffix?.ofType("value_arguments")?.children ?? [], trailing };
}

export const syntax: SyntaxTable = {
  strings: "line_string_literal multi_line_string_literal raw_string_literal regex_literal",
  interpolations: "interpolated_expression",
  branches: {
    "if_statement guard_statement ternary_expression catch_block": true,
    "for_statement while_statement repeat_while_statement": true,
    "conjunction_expression disjunction_expression nil_coalescing_expression": true,
    switch_entry: hasToken("case"),
  },

  keywords: "async",
  modifiers: "throws value_binding_pattern",
  decorators: { attribute: true },
  bases: { "class_declaration protocol_declaration": (node) => node.allOfType("inheritance_specifier") },
  headers: { "function_declaration protocol_function_declaration init_declaration subscript_declaration": headerOf },

  calls: {
    call_expression: (node) => (node.last?.first?.has("[") ? [] : called(node.first, argumentsIn(node.last))),
    constructor_expression(node) {
      const name = node.first?.allOfType("type_identifier").at(-1);
      return name && [{ name, form: "construction", ...argumentsIn(node.last) }];
    },
  },
  arguments: { value_argument: (node) => ({ node, name: node.get("name")?.text, value: node.get("value") }) },
  tests: { cases: /^it$/, suites: /^(describe|context)$/ },

  imports: { import_declaration: (node) => node.last && [{ from: node.last.text, names: [wholeModule(node.last)] }] },
  statements: {
    "call_expression try_expression await_expression assignment if_statement guard_statement switch_statement": true,
    "for_statement while_statement do_statement": true,
  },
  sequences: "source_file statements class_body protocol_body enum_class_body",
};
