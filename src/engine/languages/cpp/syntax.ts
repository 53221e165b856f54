import { scanProse } from "../../syntax/prose.ts";
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  type Called,
  callReader,
  hasToken,
  reach,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";
import { unwrap } from "./declarators.ts";
import { PROSE } from "./reading.ts";

const DIRECTIVE = /^[ \t]*#(?:.*\\\r?\n)*.*/gm;

const called = callReader({
  selections: "field_expression qualified_identifier dependent_name",
  instances: "template_function template_method template_type",
  names: "identifier field_identifier type_identifier",
});

/** A type is written around the name, as in `const char *names[]`. */
function parameterOf(node: Syntax): WrittenParameter {
  const declarator = node.get("declarator");
  const { name } = unwrap(declarator);
  const isNamed = name?.type === "identifier";
  return {
    node,
    name: isNamed ? name.text : undefined,
    type: reach(node, declarator ?? node.get("type")),
    nameInType: isNamed ? name : undefined,
    default: node.get("default_value"),
    passed: node.type.startsWith("variadic") ? "rest" : "position",
  };
}

function parametersIn(list: Syntax | undefined, read: (node: Syntax) => WrittenParameter): WrittenParameter[] {
  const written = list?.children.filter(({ text }) => text !== "void").map(read) ?? [];
  return list?.has("...") ? [...written, { node: list.spanning(list.end - 1), passed: "rest" }] : written;
}

function functionHeader(signature: Syntax, outer: Syntax[]) {
  const declaration = outer.find(({ type }) => !type.endsWith("_declarator"));
  if (!unwrap(signature).signature) return undefined;
  const type = declaration?.get("type");
  const leading = type && { start: type.start, end: signature.start };
  return {
    parameters: parametersIn(signature.get("parameters"), parameterOf),
    result: signature.ofType("trailing_return_type")?.first ?? leading,
    body: declaration?.get("body"),
  };
}

/** `Oven oven(220);` and `Oven oven = { .heat = 220 };` */
function initialisation(node: Syntax, parent: Syntax): Called[] {
  const value = node.get("value");
  if (value?.type !== "argument_list" && value?.type !== "initializer_list") return [];
  if (node.get("declarator")?.type !== "identifier") return [];
  const form = value.type === "argument_list" ? "construction" : "literal";
  const type = parent.get("type");
  return called(type?.type === "struct_specifier" ? type.get("name") : type, {
    span: reach(type, node),
    form,
    given: value.children,
  });
}

export const syntax: SyntaxTable = {
  prose: (text) => scanProse(text, PROSE),
  branches: {
    "if_statement conditional_expression catch_clause": true,
    "for_statement for_range_loop while_statement do_statement": true,
    case_statement: hasToken("case"),
    binary_expression: hasToken("&&", "||", "and", "or"),
  },

  wrappers: "template_declaration declaration field_declaration preproc_function_def",
  keywords: "virtual",
  modifiers: "storage_class_specifier virtual_specifier explicit_function_specifier type_qualifier",
  decorators: { "attribute_declaration attribute_specifier": true },
  bases: {
    "class_specifier struct_specifier": (node) =>
      node.ofType("base_class_clause")?.children.filter(({ type }) => type !== "access_specifier") ?? [],
  },
  headers: {
    function_declarator: functionHeader,
    preproc_function_def: (node) => ({
      parameters: parametersIn(node.get("parameters"), (name) => ({ node: name, name: name.text, passed: "position" })),
      body: node.get("value"),
    }),
  },

  calls: {
    call_expression: (node) => called(node.get("function"), { given: node.inside("arguments") }),
    new_expression: (node) => called(node.get("type"), { form: "construction", given: node.inside("arguments") }),
    compound_literal_expression: (node) => called(node.get("type"), { form: "literal", given: node.inside("value") }),
    init_declarator: initialisation,
  },
  arguments: {
    parameter_pack_expansion: (node) => ({ node, value: node.first, spread: "positions" }),
    initializer_pair: (node) => ({ node, name: node.get("designator")?.first?.text, value: node.get("value") }),
  },

  imports: {
    preproc_include(node) {
      const path = node.get("path");
      return path && [{ span: reach(node, path), from: path.text.slice(1, -1), names: [wholeModule(path)] }];
    },
  },
  lineEnds: (text) => Array.from(text.matchAll(DIRECTIVE), ({ 0: line, index }) => index + line.length),
};
