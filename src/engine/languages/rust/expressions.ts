import { callWith, impliedParameter } from "../tree-sitter/extract/calls.ts";
import type { Handler, Statement } from "../tree-sitter/extract/collector.ts";
import {
  eitherOf,
  foreign,
  foreignAround,
  lambda,
  lastChild,
  nothing,
  onlyField,
  typeOr,
} from "../tree-sitter/extract/declarations.ts";
import { ANY_COUNT, FOREIGN, NOTHING, UNKNOWN } from "../tree-sitter/facts.ts";
import { MACROS_KEY, readItems } from "./items.ts";
import { macroName, readTokens } from "./macros.ts";
import { lastName, POINTERS } from "./paths.ts";
import { bindPattern } from "./patterns.ts";

const call: Handler = (file, node) => {
  const [written, given] = [node.get("function"), node.inside("arguments")];
  const callee = written?.type === "generic_function" ? written.get("function") : written;
  const [owner, name] = [lastName(callee?.get("path"))?.text ?? "", lastName(callee)?.text];
  if (POINTERS.test(owner) && /^(new|clone|pin)$/.test(name ?? "")) return file.visitAll(given)[0] ?? UNKNOWN;
  if (callee?.type === "identifier" && /^(Some|Ok)$/.test(callee.text)) {
    return file.add("builtin", "list", file.visitAll(given));
  }
  const result = callWith(file, file.visit(callee, given.length), given, written?.inside("type_arguments"));
  // These are mostly derived, which leaves no declaration to read the result from.
  return name === "default" && owner !== "Default" ? file.instance(file.lookUp(owner, "type", node)) : result;
};

const closure: Handler = (file, node) =>
  lambda(file, () => {
    for (const [index, one] of node.inside("parameters").entries()) {
      const isTyped = one.type === "parameter";
      const type = isTyped ? file.visit(one.get("type"), "type") : impliedParameter(file, node, index);
      bindPattern(file, isTyped ? one.get("pattern") : one, type, one.end);
    }
    return typeOr(file, node.get("return_type"), node.get("body"));
  });

const match: Handler = (file, node) => {
  const subject = file.visit(node.get("value"));
  const arms = (node.get("body")?.allOfType("match_arm") ?? []).map((arm) =>
    file.block(() => {
      bindPattern(file, arm.get("pattern"), subject, arm.end);
      return file.visit(arm.get("value"));
    }),
  );
  return file.either(arms);
};

export const STATEMENTS: Record<string, Statement> = {
  "let_declaration let_condition"(file, node) {
    const value = typeOr(file, node.get("type"), node.get("value"));
    file.visit(node.get("alternative"));
    bindPattern(file, node.get("pattern"), value, node.end);
  },
  for_expression: (file, node) =>
    file.block(() => {
      const item = file.add("element", file.visit(node.get("value")));
      bindPattern(file, node.get("pattern"), item, node.get("body")?.start ?? node.end);
      file.visit(node.get("body"));
    }),
};

export const EXPRESSIONS: Record<string, Handler> = {
  call_expression: call,
  field_expression: (file, node, want) => file.member(file.visit(node.get("value")), node.get("field"), want),
  generic_function: onlyField("function"),
  macro_invocation(file, node) {
    const name = lastName(node.get("macro"));
    if (name) file.use(file.select(file.add("namespace", MACROS_KEY), macroName(name), ANY_COUNT), name);
    if (node.last) readTokens(file, node.last);
    if (/^(panic|unreachable|todo|unimplemented|bail)$/.test(name?.text ?? "")) return NOTHING;
    return name?.text === "format" ? FOREIGN : UNKNOWN;
  },
  struct_expression(file, node) {
    const name = node.get("name");
    const type = file.visit(name, "type");
    for (const field of node.inside("body")) {
      if (field.type !== "base_field_initializer") file.member(type, field.get("field") ?? field.first, "value");
      file.visit(field.last);
    }
    return type;
  },
  closure_expression: closure,
  match_expression: match,
  block: (file, node) => file.block(() => readItems(file, node.children).at(-1) ?? UNKNOWN),
  "if_expression while_expression": eitherOf("consequence", "alternative"),
  "try_expression index_expression": (file, node) => file.add("index", file.visitAll(node.children)[0] ?? UNKNOWN),
  tuple_expression: (file, node) => file.add("builtin", "tuple", file.visitAll(node.children)),
  array_expression: (file, node) => file.add("builtin", "list", file.visitAll(node.children).slice(0, 1)),
  "parenthesized_expression reference_expression unary_expression await_expression type_cast_expression": lastChild,
  "expression_statement else_clause unsafe_block async_block": lastChild,
  "return_expression break_expression"(file, node) {
    file.visitAll(node.children);
    return NOTHING;
  },
  continue_expression: nothing,
  range_expression: foreignAround,
  "string_literal raw_string_literal char_literal integer_literal float_literal boolean_literal": foreign,
};
