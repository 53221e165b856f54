/**
 *     guard let radio = radios.first, case .tuned(let station) = radio.state else { return }
 */
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { typeOf } from "./types.ts";

/** The type that its place gives to an expression, in which `.name` is looked for. */
export const expected = new WeakMap<Syntax, Ref>();

export function expect(node: Syntax | undefined, type: Ref): void {
  if (!node) return;
  expected.set(node, type);
  // A body of one expression returns it.
  const isBody =
    node.children.length === 1 && /^(function_body|computed_property|computed_getter|statements)$/.test(node.type);
  // In `.a().b`, it is `a` that is looked for in the type of the whole.
  const isChain = /^(call|navigation)_expression$/.test(node.type) && node.text.startsWith(".");
  if (isBody || isChain) expect(node.first, type);
  else if (node.type === "ternary_expression") for (const branch of node.children.slice(1)) expect(branch, type);
  else if (node.type === "try_expression" || node.type === "await_expression") expect(node.last, type);
}

export function expecting(file: Collector, node: Syntax | undefined, type: Ref): Ref {
  expect(node, type);
  return file.visit(node);
}

/** `isBinding`: a `let` further out makes every name here a new variable. */
export function bindPattern(
  file: Collector,
  node: Syntax | undefined,
  value: Ref,
  from: number,
  isBinding = false,
): void {
  if (!node) return;
  const binds = isBinding || node.ofType("value_binding_pattern") !== undefined;
  const isCase = node.has(".");
  const own = node.has("as") || node.has("is") ? typeOf(file, node) : value;
  for (const [index, part] of node.allOfType("pattern").entries()) {
    bindPattern(file, part, isCase ? UNKNOWN : node.has("(") ? file.add("part", own, index) : own, from, binds);
  }
  const name = node.ofType("simple_identifier");
  if (isCase) file.member(node.ofType("user_type") ? typeOf(file, node) : value, name, "value");
  else if (binds || name?.field === "bound_identifier") file.local(node.has("(") ? undefined : name, own, from);
  else file.visitAll(node.children.filter(({ type }) => type !== "pattern"));
}

/** The grammar lays the conditions of `if`, `guard` and `while` side by side with the bodies. */
function readConditions(file: Collector, node: Syntax): void {
  const { children } = node;
  for (let index = 0; index < children.length; index++) {
    const child = children[index] as Syntax;
    if (child.type === "pattern")
      bindPattern(
        file,
        child,
        UNKNOWN,
        child.end,
        /\bcase\s+(let|var)\s[^=]*$/.test(node.spanning(node.start, child.start).text),
      );
    else if (child.field !== "bound_identifier") file.visit(child);
    else {
      const annotation = children[index + 1]?.type === "type_annotation" ? children[++index] : undefined;
      const value = (annotation ?? child).gapTo(children[index + 1]) === "=" ? children[++index] : undefined;
      const initial = file.visit(value ?? child);
      file.local(child, annotation ? typeOf(file, annotation) : initial, (value ?? child).end);
    }
  }
}

const valueless =
  (read: (file: Collector, node: Syntax) => void): Handler =>
  (file, node) => {
    file.block(() => read(file, node));
    return UNKNOWN;
  };

export const PATTERNS: Record<string, Handler> = {
  guard_statement(file, node) {
    readConditions(file, node);
    return UNKNOWN;
  },
  "if_statement while_statement": valueless(readConditions),
  for_statement: valueless((file, node) => {
    const [item, collection = node] = [node.get("item"), node.get("collection")];
    bindPattern(file, item, file.add("element", file.visit(node.get("collection"))), collection.end, true);
    file.visitAll(node.allOfType("where_clause", "statements"));
  }),
  switch_statement(file, node) {
    const subject = file.visit(node.get("expr"));
    for (const entry of node.allOfType("switch_entry")) {
      file.block(() => {
        for (const { first, end } of entry.allOfType("switch_pattern")) bindPattern(file, first, subject, end);
        file.visitAll(entry.children.filter(({ type }) => type !== "switch_pattern"));
      });
    }
    return UNKNOWN;
  },
  catch_block: valueless((file, node) => {
    if (!node.get("error")) file.bind({ name: "error", role: "value", value: UNKNOWN });
    bindPattern(file, node.get("error"), UNKNOWN, node.start);
    file.visitAll(node.allOfType("where_clause", "statements"));
  }),
  control_transfer_statement(file, node) {
    const type = file.scopeAt(file.enclosing("function") ?? 0).returns ?? UNKNOWN;
    return expecting(file, node.last, type);
  },
};
