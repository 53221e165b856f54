/**
 *     try await Radio.shared?.tune(to: 3) { $0.play() }
 */

import { callWith, impliedParameter, pass } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { foreign, foreignAround, lambda, lastChild, scoped, unknown } from "../../resolve/extract/declarations.ts";
import { store } from "../../resolve/extract/stores.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { CLOSURE, labelList, TRAILING, UNLABELLED } from "./labels.ts";
import { expect, expected, expecting, PATTERNS } from "./patterns.ts";
import { selfType, TYPES, typeOf } from "./types.ts";

const OPERATIONS =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|infix|range|nil_coalescing|prefix|try|await|ternary)_expression$|^bitwise_operation$/;

const TAKES_ITS_TYPE = /^[.[{]/;
/** A literal has none: any type may be written as one. */
const hasOwnType = ({ type, text }: Syntax) =>
  /^(simple_identifier|(self|navigation|call|postfix)_expression)$/.test(type) && !TAKES_ITS_TYPE.test(text);

const isImplicitMember = (node: Syntax | undefined) => node?.type === "prefix_expression" && node.has(".");

/** The grammar reads `a + b.f()` as `(a + b).f()`. Gives the `b`, and reads the rest. */
function rightmost(file: Collector, node: Syntax | undefined): Syntax | undefined {
  if (!node || !OPERATIONS.test(node.type) || isImplicitMember(node)) return node;
  file.visitAll(node.children.slice(0, -1));
  return rightmost(file, node.last);
}

/** The owner and the name in `owner.name` and in `.name`. */
function selectionIn(file: Collector, node: Syntax | undefined): { owner: Ref; name: Syntax | undefined } | undefined {
  if (node && isImplicitMember(node)) return { owner: expected.get(node) ?? UNKNOWN, name: node.last };
  if (node?.type !== "navigation_expression") return undefined;
  return { owner: file.visit(rightmost(file, node.first)), name: node.last?.last };
}

function argumentsOf(suffixes: Syntax[]): { label: string; value: Syntax }[] {
  return suffixes.flatMap(({ children }) =>
    children.flatMap((child, index) => {
      const before = children[index - 1];
      if (child.type === "lambda_literal")
        return [{ label: before?.type === "simple_identifier" ? before.text : TRAILING, value: child }];
      return child.allOfType("value_argument").map((one) => ({
        label: (one.get("name") ?? one.get("reference_specifier"))?.text.replaceAll("`", "") ?? UNLABELLED,
        value: one.get("value") ?? one.spanning(one.end),
      }));
    }),
  );
}

const call: Handler = (file, node) => {
  const { first = node, last = node } = node;
  if (last.text.startsWith("[")) {
    file.visit(last);
    return file.add("index", file.visit(rightmost(file, first)));
  }
  // `f(a) { }` may be parsed as a call of `f(a)`.
  const isSplit =
    first.type === "call_expression" && last.first?.type === "lambda_literal" && first.last?.text.startsWith("(");
  const given = argumentsOf(isSplit ? [first.last ?? first, last] : [last]);
  const written = rightmost(file, isSplit ? first.first : first);
  const count = given.length;
  // The arguments are read after the callee, which may type them, and their places here are filled then.
  const types = given.map(() => UNKNOWN);
  const labels = labelList(
    file,
    given.map(({ label }) => label),
    types,
  );
  const { owner, name = written } = selectionIn(file, written) ?? {};
  let callee: Ref;
  if (name?.type !== "simple_identifier" || name.text === "Self")
    callee = file.visit(owner === undefined ? name : undefined);
  else if (owner === undefined)
    callee = file.use(file.derive("function", [labels, file.lookUp(name.text, count, name)], name.text, count), name);
  else
    callee = file.use(
      file.derive("method", [labels, owner, file.select(owner, name.text, count)], name.text, count),
      name,
    );

  const type = written?.type === "user_type" ? written.allOfType("type_identifier").at(-1) : name;
  const isType = type && /^_*\p{Lu}/u.test(type.text) && type.type.endsWith("identifier");
  const initialiser = isType ? file.use(file.derive("initialiser", [labels, callee], "init", count), type) : undefined;
  for (const [index, { label, value }] of given.entries()) {
    pass(value, initialiser ?? callee, label === TRAILING ? index - count : index);
    if (TAKES_ITS_TYPE.test(value.text) || value.type === "ternary_expression")
      expect(value, file.derive("argument", [initialiser ?? callee], label));
  }
  const result = callWith(
    file,
    callee,
    given.map(({ value }) => value),
  );
  const read = file.expression(result);
  for (const [index, { value }] of given.entries()) {
    if (read?.kind === "call" && hasOwnType(value)) types[index] = read.args[index] ?? UNKNOWN;
    if (value.type === "lambda_literal") types[index] = file.add("builtin", CLOSURE, []);
  }
  if (name?.text === "type" && owner === undefined && given[0]?.label === "of") return types[0] ?? UNKNOWN;
  if (/^(user_type|array_literal)$/.test(written?.type ?? "") || name?.text === "Self") return callee;
  return isType ? file.derive("made", [callee, result]) : result;
};

const closure: Handler = (file, node) =>
  lambda(file, () => {
    const parameters = node.get("type")?.ofType("lambda_function_type_parameters")?.children;
    for (const item of node.inside("captures")) {
      if (item.get("value")) file.local(item.get("name"), file.visit(item.get("value")), item.end);
    }
    for (const [index, one] of parameters?.entries() ?? []) {
      const declared = typeOf(file, one);
      file.local(
        one.allOfType("simple_identifier").at(-1),
        declared === UNKNOWN ? impliedParameter(file, node, index) : declared,
      );
    }
    for (const index of parameters ? [] : [0, 1])
      file.bind({ name: `$${index}`, role: "value", value: impliedParameter(file, node, index) });
    const type = expected.get(node);
    if (type === undefined) return file.visit(node.ofType("statements"));
    file.scope.returns = file.derive("result", [type]);
    return expecting(file, node.ofType("statements"), file.scope.returns);
  });

export const EXPRESSIONS: Record<string, Handler> = {
  ...TYPES,
  ...PATTERNS,
  simple_identifier: (file, node, want) => (node.text === "Self" ? selfType(file, node) : file.name(node, want)),
  self_expression: (file, node) => file.lookUp("this", "value", node),
  super_expression: (file, node) => file.add("super", file.lookUp("this", "value", node)),
  "call_expression constructor_expression": call,
  "navigation_expression prefix_expression"(file, node, want) {
    const selection = selectionIn(file, node);
    if (!selection) return lastChild(file, node, want);
    const { owner, name } = selection;
    if (name?.type === "integer_literal") return file.add("part", owner, Number(name.text));
    if (name?.text === "self") return owner;
    // Reading a property of the library's, such as `first`, may give one of the project's objects.
    return file.add("read", file.member(owner, name, "value"));
  },
  lambda_literal: closure,
  assignment(file, node) {
    const place = file.visit(node.get("target"));
    const value = expecting(file, node.get("result"), place);
    store(file, place, value);
    return value;
  },
  as_expression(file, node) {
    file.visit(node.first);
    return typeOf(file, node);
  },
  tuple_expression(file, node) {
    const items = file.visitAll(node.getAll("value"));
    return items.length === 1 ? (items[0] as Ref) : file.add("builtin", "tuple", items);
  },
  array_literal(file, node) {
    const type = expected.get(node);
    if (type !== undefined) for (const item of node.children) expect(item, file.add("element", type));
    return file.add("builtin", "Array", [file.instance(file.either(file.visitAll(node.children)))]);
  },
  nil_coalescing_expression(file, node) {
    const value = file.visit(node.first);
    expecting(file, node.last, value);
    return value;
  },
  ternary_expression: (file, node) => file.either(file.visitAll(node.children).slice(1)),
  postfix_expression: (file, node) => file.visit(node.first),
  key_path_expression: (file, node) => file.name(node.ofType("type_identifier"), "type"),
  "try_expression await_expression directly_assignable_expression": lastChild,
  statements: scoped,
  "line_string_literal multi_line_string_literal"(file, node, want) {
    foreignAround(file, node, want);
    return file.add("builtin", "String", []);
  },
  "integer_literal real_literal boolean_literal": foreign,
  "value_argument_label directive statement_label": unknown,
};
