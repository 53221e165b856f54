import { impliedParameter } from "../../resolve/extract/calls.ts";
import type { Handler, Statement } from "../../resolve/extract/collector.ts";
import {
  eitherOf,
  foreign,
  foreignAround,
  lambda,
  lastChild,
  nothing,
  onlyField,
  typeOr,
} from "../../resolve/extract/declarations.ts";
import { store } from "../../resolve/extract/stores.ts";
import { FOREIGN, NOTHING, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { call, expect } from "./calls.ts";
import { readItems } from "./items.ts";
import { readTokens, useMacro } from "./macros.ts";
import { lastName } from "./paths.ts";
import { bindPattern, variantField } from "./patterns.ts";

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
    const declared = file.visit(node.get("type"), "type");
    expect(node.get("value"), declared);
    const initial = file.visit(node.get("value"));
    const value = declared === UNKNOWN || /^(Vec|Option)<_>$/.test(node.get("type")?.text ?? "") ? initial : declared;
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
  field_expression(file, node, want) {
    const [owner, field] = [file.visit(node.get("value")), node.get("field")];
    return field?.type === "integer_literal"
      ? file.derive("field", [owner], field.text)
      : file.member(owner, field, want);
  },
  assignment_expression(file, node) {
    const place = file.visit(node.get("left"));
    expect(node.get("right"), place);
    store(file, place, file.visit(node.get("right")));
    return FOREIGN;
  },
  generic_function: onlyField("function"),
  macro_invocation(file, node) {
    const name = lastName(node.get("macro"));
    useMacro(file, name, node.get("macro")?.get("path")?.text);
    const last = node.last ? readTokens(file, node.last) : UNKNOWN;
    if (name?.text === "vec" && !node.last?.has(";")) return file.add("builtin", "Vec", [last]);
    if (/^(panic|unreachable|todo|unimplemented|bail)$/.test(name?.text ?? "")) return NOTHING;
    return name?.text === "format" ? file.add("builtin", "String", []) : UNKNOWN;
  },
  struct_expression(file, node) {
    const name = node.get("name");
    const type = file.visit(name, "type");
    // In `State::On { level }` the field is the variant's, and no member of the enum.
    const variant = /^\p{Lu}/u.test(lastName(name?.get("path"))?.text ?? "") ? lastName(name)?.text : undefined;
    const fieldOf = (label: Syntax | undefined) =>
      variant
        ? file.select(type, variantField(variant, label?.text ?? ""), "value")
        : file.member(type, label, "value");
    for (const field of node.inside("body")) {
      const place = field.type === "base_field_initializer" ? type : fieldOf(field.get("field") ?? field.first);
      expect(field.last, place);
      store(file, place, file.visit(field.last));
    }
    return type;
  },
  closure_expression: closure,
  match_expression: match,
  block: (file, node) => file.block(() => readItems(file, node.children).at(-1) ?? UNKNOWN),
  "if_expression while_expression": eitherOf("consequence", "alternative"),
  reference_expression: (file, node) => file.derive("borrowed", [file.visit(node.last)], "&"),
  tuple_expression: (file, node) => file.add("builtin", "tuple", file.visitAll(node.children)),
  array_expression: (file, node) => file.add("builtin", "list", file.visitAll(node.children).slice(0, 1)),
  parenthesized_expression(file, node, want) {
    const field = node.last?.get("field");
    if (typeof want !== "number" || field?.type !== "field_identifier") return lastChild(file, node, want);
    // `(self.handle)()` calls what a field holds, and no method.
    const held = file.select(file.visit(node.last?.get("value")), field.text, "value");
    return file.use(file.derive("held", [held], field.text, want), field);
  },
  "await_expression type_cast_expression": lastChild,
  "expression_statement else_clause unsafe_block async_block": lastChild,
  "return_expression break_expression"(file, node) {
    if (node.type === "return_expression") expect(node.first, file.scopeAt(file.enclosing("function") ?? 0).returns);
    file.visitAll(node.children);
    return NOTHING;
  },
  continue_expression: nothing,
  range_expression: foreignAround,
  "string_literal raw_string_literal": (file, node) =>
    node.text[0] === "b" ? FOREIGN : file.add("builtin", "str", []),
  boolean_literal: (file) => file.add("builtin", "bool", []),
  "char_literal integer_literal float_literal": foreign,
};
