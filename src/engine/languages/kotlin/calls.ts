import { impliedParameter, pass } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { lambda } from "../../resolve/extract/declarations.ts";
import { type Arguments, callOverloaded } from "../../resolve/extract/overloads.ts";
import { ANY_COUNT, FOREIGN, RECEIVER, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { bindVariable } from "./variables.ts";

interface Call {
  callee: Syntax | undefined;
  given: Syntax[];
  trailing?: Syntax;
  typeArguments: Syntax[];
}

/** The standard functions that hand their receiver to a block: under which name, and whether they return it. */
const SCOPE_FUNCTIONS = new Map([
  ["let", { name: "it", returnsReceiver: false }],
  ["use", { name: "it", returnsReceiver: false }],
  ["also", { name: "it", returnsReceiver: true }],
  ["run", { name: "this", returnsReceiver: false }],
  ["apply", { name: "this", returnsReceiver: true }],
]);

function readLambda(file: Collector, node: Syntax, typeAt: (position: number) => Ref): Ref {
  const parameters = node.ofType("lambda_parameters");
  for (const [index, one] of parameters?.children.entries() ?? []) bindVariable(file, one, typeAt(index));
  const body = node.ofType("statements")?.children;
  return file.visitAll(body).at(-1) ?? FOREIGN;
}

function readScopeBlock(file: Collector, block: Syntax, name: string, receiver: Ref): Ref {
  return file.block(() => {
    file.bind({ name, role: "data", value: receiver });
    if (name === "this") file.open(receiver);
    return readLambda(file, block, () => receiver);
  });
}

const OPERATION = /^(additive|multiplicative|elvis|range|infix|prefix)_expression$/;

function readCall(file: Collector, call: Call): Ref {
  const { callee, given, trailing, typeArguments } = call;
  // The grammar reads `a ?: f<T>(b)` as a call of `a ?: f`.
  if (callee && OPERATION.test(callee.type)) {
    const [first = UNKNOWN] = file.visitAll(callee.children.slice(0, -1));
    const result = readCall(file, { ...call, callee: callee.last });
    return file.either([callee.type === "elvis_expression" ? first : UNKNOWN, result]);
  }
  const all = trailing ? [...given, trailing] : given;
  const isMember = callee?.type === "navigation_expression";
  const [name, owner] = isMember ? [callee.last?.last, file.visit(callee.first)] : [callee, undefined];
  if (trailing?.type === "lambda_literal") {
    const scoped = given.length === 0 && SCOPE_FUNCTIONS.get(name?.text ?? "");
    if (scoped && (isMember || scoped.returnsReceiver)) {
      const receiver = owner ?? file.lookUp("this", "value", trailing);
      const result = readScopeBlock(file, trailing, scoped.name, receiver);
      return scoped.returnsReceiver ? receiver : result;
    }
    if (callee?.text === "with" && given.length === 1)
      return readScopeBlock(file, trailing, "this", file.visit(given[0]));
    if (callee?.text === "lazy") return file.add("builtin", "Lazy", [file.add("call", file.visit(trailing), [])]);
  }
  const target = owner === undefined ? file.visit(callee, all.length) : file.member(owner, name, all.length);
  if (trailing) pass(trailing, target, -1);
  const { given: values, positional } = argumentsFrom(given);
  return callOverloaded(file, target, { given: trailing ? [...values, trailing] : values, positional, typeArguments });
}

function callIn(node: Syntax): Call {
  const suffix = node.last;
  const [list, trailing] = [suffix?.ofType("value_arguments"), suffix?.ofType("annotated_lambda")?.last];
  // `f(a) { }` may be parsed as a call of `f(a)`.
  if (!list && node.first?.type === "call_expression") return { ...callIn(node.first), trailing };
  const typeArguments = suffix?.ofType("type_arguments")?.children ?? [];
  return { callee: node.first, given: list?.children ?? [], trailing, typeArguments };
}

/** The values in an argument list, up to the first that is named or spread. */
export function argumentsFrom(list: Syntax[]): Arguments {
  const unordered = list.findIndex((one) => one.has("=") || one.last?.type === "spread_expression");
  const given = list.map((one) => (one.type === "value_argument" ? (one.last ?? one) : one));
  return { given, positional: unordered < 0 ? list.length : unordered };
}

/** The grammar may read `f<T>(a)` as two comparisons, and `a < f<T>(b)` as three. */
export function misreadCall(file: Collector, node: Syntax): Ref | undefined {
  const [left, right] = [node.first, node.last];
  if (!node.has(">") || !left?.has("<") || right?.type !== "parenthesized_expression") return undefined;
  const opening = left.last?.has("<") ? left.last : left;
  if (opening !== left) file.visit(left.first);
  const result = readCall(file, {
    callee: opening.first,
    given: right.children,
    typeArguments: opening.children.slice(1),
  });
  return opening === left ? result : FOREIGN;
}

export const CALLS: Record<string, Handler> = {
  call_expression: (file, node) => readCall(file, callIn(node)),
  infix_expression(file, node) {
    const [left, name, right] = node.children;
    return callOverloaded(file, file.member(file.visit(left), name, 1), { given: right ? [right] : [] });
  },
  value_argument: (file, node) => file.visit(node.last),
  lambda_literal: (file, node) =>
    lambda(file, () => {
      file.open(impliedParameter(file, node, RECEIVER));
      const typeAt = (position: number) => impliedParameter(file, node, position);
      if (!node.has("->")) file.bind({ name: "it", role: "data", value: typeAt(0) });
      return readLambda(file, node, typeAt);
    }),
  callable_reference(file, node) {
    if (node.has("class")) return file.add("builtin", "KClass", [file.instance(file.name(node.first, "value"))]);
    return node.first === node.last
      ? file.name(node.last, ANY_COUNT)
      : file.member(file.name(node.first, "value"), node.last, ANY_COUNT);
  },
};
