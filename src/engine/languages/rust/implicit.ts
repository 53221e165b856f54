/**
 *     let total: Money = (price + tax(text.parse()?)).into();
 *
 * Calls that are not written out: an operator's method, and the `From` behind `?` and `.into()`.
 */
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { FOREIGN, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { callResult } from "../../resolve/link/calls.ts";
import { containerOf, itemOf } from "../../resolve/link/containers.ts";
import { extensionsOf } from "../../resolve/link/hierarchy.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Derivation } from "../../resolve/link/rules.ts";
import type { Entry } from "../../resolve/link/source-file.ts";
import {
  concrete,
  foreignValue,
  identityOf,
  mapOptions,
  optionsOf,
  UNKNOWN_VALUE,
  union,
  type Value,
} from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { GUARD } from "./library.ts";
import { takes, takingArgument } from "./traits.ts";

/** The key of the scopes that bind the name of a type to each `from` and `try_from` that takes it. */
export const CONVERSIONS_KEY = "conversions";

const ARITHMETIC = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "%": "rem",
  "&": "bitand",
  "|": "bitor",
  "^": "bitxor",
  "<<": "shl",
  ">>": "shr",
};
const BINARY = new Map([
  ...Object.entries(ARITHMETIC).flatMap(([sign, name]) => [
    [sign, name] as const,
    [`${sign}=`, `${name}_assign`] as const,
  ]),
  ...["==", "!="].map((sign) => [sign, "eq"] as const),
  ...["<", "<=", ">", ">="].map((sign) => [sign, "partial_cmp"] as const),
]);
const COMPARISON = /^(eq|partial_cmp)$/;
const UNARY = new Map(Object.entries({ "-": "neg", "!": "not" }));

function operate(file: Collector, method: string, operands: Ref[], at: Syntax): Ref {
  if (operands[0] === UNKNOWN || operands[0] === FOREIGN) return operands[0];
  const callee = file.use(file.derive("operator", operands, method, operands.length), at);
  return file.derive("operation", [callee, ...operands], method);
}

export const OPERATORS: Record<string, Handler> = {
  "binary_expression compound_assignment_expr"(file, node) {
    const [operands, sign] = [file.visitAll(node.children), node.tokens[0] ?? ""];
    const [method, left] = [BINARY.get(sign), node.first ?? node];
    const at = left.end + node.spanning(left.end, node.last?.start).text.indexOf(sign);
    return method ? operate(file, method, operands, node.spanning(at)) : FOREIGN;
  },
  unary_expression(file, node) {
    const [operand, method] = [file.visit(node.last), UNARY.get(node.tokens[0] ?? "")];
    return method ? operate(file, method, [operand], node) : file.derive("borrowed", [operand]);
  },
  index_expression(file, node) {
    const operands = file.visitAll(node.children);
    if (node.last?.type === "range_expression") return file.derive("slice", operands.slice(0, 1));
    return operate(file, "index", operands, node.spanning(node.first?.end ?? node.start));
  },
  try_expression(file, node) {
    const [operand, returns] = [file.visit(node.first), file.scopeAt(file.enclosing("function") ?? 0).returns];
    if (returns !== undefined)
      file.use(file.derive("error conversion", [operand, returns], "from", 1), node.spanning(node.end - 1));
    return file.derive("unwrapped", [operand]);
  },
};

const valuesOf = (resolver: Resolver, entries: Entry[]): Value[] =>
  entries.map(({ scope, binding }) => resolver.evaluate(scope.file, binding.value));
/** The methods that `type` has from a trait. */
const traitMethods = (resolver: Resolver, type: Value, name: string) =>
  extensionsOf(resolver, type, name).filter(({ scope }) => scope.facts.bases);
const aside = (methods: Value[]): Value => ({
  kind: "union",
  options: methods.map((one) => ({ ...one, isAside: true })),
});

function errorOf(result: Value): Value {
  return (result.kind === "foreign" && result.name === "Result" && result.args[1]) || UNKNOWN_VALUE;
}

/** The conversions that may turn a `source` into a `target`, where at least one of them is the project's. */
export function conversions(resolver: Resolver, name: string, source: Value, target: Value): Value[] {
  if (source.kind === "instance" && identityOf(source) === identityOf(target)) return [];
  if (target.kind === "instance")
    return takingArgument(resolver, valuesOf(resolver, traitMethods(resolver, target, name)), source);
  const typeName = source.kind === "instance" ? source.scope.symbol?.name : undefined;
  const all = typeName ? valuesOf(resolver, resolver.program.members(CONVERSIONS_KEY, `${name} ${typeName}`)) : [];
  return takingArgument(resolver, all, source);
}

export const IMPLICIT: Record<string, Derivation> = {
  operator(resolver, [left, right], { name, from }) {
    const type = concrete(resolver.evaluate(from.file, left));
    if (type.kind !== "instance") return foreignValue();
    const other = resolver.evaluate(from.file, right);
    const of = (method: string) =>
      takingArgument(resolver, valuesOf(resolver, traitMethods(resolver, type, method)), other);
    // Which of the two a subscript calls depends on what is done with the item.
    const methods = [...of(name), ...(name === "index" ? of("index_mut") : [])];
    // A comparison may be derived, or go through `ne` or `lt`. A macro may have made the method for another operand.
    const isSure = right === undefined || name === "index" || methods.every((one) => takes(resolver, one, other));
    return methods.length === 1 && isSure && !COMPARISON.test(name) ? union(methods) : aside(methods);
  },
  operation(resolver, [callee, left], { name, from }) {
    const methods = optionsOf(resolver.evaluate(from.file, callee)).filter(({ kind }) => kind === "definition");
    if (COMPARISON.test(name)) return foreignValue("bool");
    if (methods.length > 0) return callResult(resolver, union(methods), { args: () => [], from });
    return mapOptions(resolver.evaluate(from.file, left), (operand) => {
      if (name === "index") return itemOf(containerOf(resolver, operand));
      return operand.kind === "foreign" && operand.args.length === 0 ? foreignValue() : UNKNOWN_VALUE;
    });
  },
  slice(resolver, [whole], { from }) {
    const value = resolver.evaluate(from.file, whole);
    return value.kind === "foreign" && value.name === "String" ? foreignValue("str") : value;
  },
  unwrapped: (resolver, [result], { from }) =>
    mapOptions(resolver.evaluate(from.file, result), (one) =>
      one.qualifier === GUARD ? one : itemOf(containerOf(resolver, one)),
    ),
  error: (resolver, [result], { from }) => mapOptions(resolver.evaluate(from.file, result), errorOf),
  "error conversion"(resolver, refs, { name, from }) {
    const [source = UNKNOWN_VALUE, target = UNKNOWN_VALUE] = resolver.evaluateAll(from.file, refs).map(errorOf);
    return aside(conversions(resolver, name, source, target));
  },
  conversion(resolver, refs, { name, from }) {
    const [source = UNKNOWN_VALUE, target = UNKNOWN_VALUE] = resolver.evaluateAll(from.file, refs);
    return aside(conversions(resolver, name, source, target));
  },
};
