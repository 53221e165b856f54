import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  type Called,
  callReader,
  type Imported,
  importedName,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";

const called = callReader({
  selections: "field_expression stable_type_identifier",
  instances: "generic_function generic_type",
  names: "identifier type_identifier operator_identifier",
});

const isImplied = (list: Syntax) => list.has("implicit") || list.has("using");

/** All lists count as one, as do those of a call. The compiler fills in what is implicit. */
const parametersIn = (lists: Syntax[]): WrittenParameter[] =>
  lists.flatMap((list) =>
    list.children.map((node) => ({
      node,
      name: node.get("name")?.text,
      type: node.get("type"),
      default: node.get("default_value"),
      isOptional: isImplied(list),
      passed: node.get("type")?.type === "repeated_parameter_type" ? "rest" : "either",
    })),
  );

/** `fold(0)(add) { ... }` is one call. */
function callOf(node: Syntax, parent: Syntax): Called[] {
  if (parent.type === "call_expression" && node.field === "function") return [];
  const lists: Syntax[] = [];
  let callee: Syntax | undefined = node;
  for (; callee?.type === "call_expression"; callee = callee.get("function"))
    lists.unshift(...callee.getAll("arguments"));
  const given = lists.flatMap((list) => (list.type === "arguments" ? list.children : []));
  return called(callee, { given, trailing: lists.filter(({ type }) => type !== "arguments") });
}

function importOf(node: Syntax): Imported[] {
  const path = node.getAll("path");
  const selectors = node.children.filter(({ field }) => field !== "path");
  const chosen =
    selectors.length > 0
      ? selectors.flatMap((one) => (one.type === "namespace_selectors" ? one.children : one))
      : path.splice(-1);
  const names = chosen.map((one) =>
    one.type === "namespace_wildcard" ? wholeModule(one) : importedName(one.get("name") ?? one, one.get("alias")?.text),
  );
  const isForwarded = node.type === "export_declaration" || undefined;
  return [{ from: path.map(({ text }) => text).join("."), names, isForwarded }];
}

export const syntax: SyntaxTable = {
  strings: "string interpolated_string_expression character_literal",
  interpolations: "interpolation",
  branches: {
    "if_expression for_expression while_expression do_while_expression guard": true,
    case_clause: (node) => node.get("pattern")?.type !== "wildcard",
    infix_expression: (node) => /^(&&|\|\|)$/.test(node.get("operator")?.text ?? ""),
  },

  keywords: "case val var",
  decorators: { annotation: true },
  bases: {
    "class_definition object_definition trait_definition enum_definition": (node) =>
      node.get("extend")?.getAll("type") ?? [],
  },
  headers: {
    "function_definition function_declaration": (node) => ({
      parameters: parametersIn(node.allOfType("parameters")),
      result: node.get("return_type"),
      body: node.get("body"),
    }),
    "class_definition trait_definition enum_definition full_enum_case"(node) {
      const lists = node.allOfType("class_parameters");
      return lists.length > 0 ? { parameters: parametersIn(lists) } : undefined;
    },
  },

  calls: {
    call_expression: callOf,
    instance_expression: (node) =>
      called(node.first, { form: "construction", given: node.allOfType("arguments").flatMap((list) => list.children) }),
  },
  arguments: {
    assignment_expression: (node) => ({ node, name: node.get("left")?.text, value: node.get("right") }),
    "ascription_expression postfix_expression vararg": (node) =>
      node.text.endsWith("*") ? { node, value: node.first, spread: "positions" } : undefined,
  },
  tests: { cases: /^(test|it|property|scenario)$/i, suites: /^(describe|feature)$/i },

  imports: { "import_declaration export_declaration": importOf },
  sequences: "compilation_unit block indented_block template_body",
  indented: "indented_block indented_cases",
};
