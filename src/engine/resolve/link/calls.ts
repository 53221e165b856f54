import { ANY_COUNT, RECEIVER } from "../facts.ts";
import { containerOf, elementOf, isMap, itemOf, listOf, tupleOf } from "./containers.ts";
import { findMember } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import type { Scope } from "./source-file.ts";
import {
  concrete,
  type Definition,
  type Foreign,
  foreignValue,
  genericsOf,
  instanceOf,
  mapOptions,
  substitute,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";

interface Call {
  /** Most results do not depend on the arguments, so they are worked out on demand. */
  args(): Value[];
  typeArguments?: Value[];
  from: Scope;
}

const MAX_INFERENCE_DEPTH = 4;

export const isFunction = (value: Value): boolean =>
  value.kind === "definition" && value.scope.facts.kind === "function";
const isFunctionType = (value: Value): value is Foreign =>
  value.kind === "foreign" && value.name.endsWith("function") && value.args.length > 0;

/** What runs when `callee` is called: itself, or the method that makes an object callable. */
export function invokedBy(resolver: Resolver, callee: Value, from: Scope, want = ANY_COUNT): Value {
  if (isFunction(callee) || !("scope" in callee)) return callee;
  return resolver.rules.invoked?.(resolver, callee, { name: "", want, from }) ?? callee;
}

export function callResult(resolver: Resolver, callee: Value, call: Call): Value {
  const invoked = mapOptions(concrete(callee), (option) => invokedBy(resolver, option, call.from));
  return mapOptions(invoked, (option) => {
    if (option.kind === "definition") {
      return isFunction(option) ? returnedBy(resolver, option, call) : instanceOf(option, call.typeArguments);
    }
    const container = option.kind === "instance" ? containerOf(resolver, option) : option;
    if (container && isFunctionType(container)) return container.args[0] as Value;
    return option.kind === "foreign" ? foreignResult(resolver, option, call) : UNKNOWN_VALUE;
  });
}

export function readResult(resolver: Resolver, subject: Value, from: Scope): Value {
  return mapOptions(subject, (option) => {
    const isGetter = option.kind === "definition" && isFunction(option) && option.scope.facts.parameters?.length === 0;
    const isCalled = isGetter || (option.kind === "foreign" && option.receiver && !option.via);
    return isCalled ? callResult(resolver, option, { args: () => [], from }) : option;
  });
}

export function indexInto(resolver: Resolver, subscripted: Value, from: Scope): Value {
  const { indexMethod: name } = resolver.rules;
  return mapOptions(subscripted, (option) => {
    if (option.kind === "definition") return option; // type arguments
    const method = name && findMember(resolver, option, { name, want: 1, from });
    return method ? callResult(resolver, method, { args: () => [], from }) : itemOf(containerOf(resolver, option));
  });
}

function returnedBy(resolver: Resolver, { scope, generics }: Definition, call: Call): Value {
  const declared = resolver.evaluate(scope.file, scope.returns);
  if (!mentionsGeneric(declared, 0)) return declared;
  const settled = new Map([...(generics ?? []), ...genericsOf(scope, call.typeArguments ?? [])]);
  const parameters = resolver.evaluateAll(scope.file, scope.facts.parameters);
  if (parameters.some((parameter) => mentionsGeneric(parameter, 0))) {
    for (const [index, argument] of call.args().entries()) infer(resolver, parameters[index], argument, settled, 0);
  }
  return substitute(declared, settled);
}

function mentionsGeneric(value: Value, depth: number): boolean {
  const inner = value.kind === "union" ? value.options : "args" in value ? value.args : [];
  return (
    value.kind === "generic" || (depth < MAX_INFERENCE_DEPTH && inner.some((item) => mentionsGeneric(item, depth + 1)))
  );
}

/** Settles the type parameters in `formal` by laying it over `actual`. */
function infer(
  resolver: Resolver,
  formal: Value | undefined,
  actual: Value | undefined,
  settled: Map<string, Value>,
  depth: number,
): void {
  if (!formal || !actual || actual.kind === "unknown" || actual.kind === "nothing" || depth > MAX_INFERENCE_DEPTH)
    return;
  if (formal.kind === "generic" && !settled.has(formal.name)) settled.set(formal.name, actual);
  if (!("args" in formal)) return;
  if (isFunctionType(formal)) {
    infer(resolver, formal.args[0], resultOf(resolver, actual), settled, depth + 1);
  } else if ("args" in actual && actual.kind === formal.kind && actual.args.length === formal.args.length) {
    for (const [index, arg] of formal.args.entries()) infer(resolver, arg, actual.args[index], settled, depth + 1);
  }
}

export function resultOf(resolver: Resolver, callback: Value | undefined): Value {
  if (callback?.kind !== "definition") return UNKNOWN_VALUE;
  return isFunction(callback) ? resolver.evaluate(callback.scope.file, callback.scope.returns) : instanceOf(callback);
}

function foreignResult(resolver: Resolver, { name, receiver, args }: Foreign, call: Call): Value {
  const { library, dynamic, callsWithoutParentheses } = resolver.rules;
  if (args.length > 0) return callsWithoutParentheses ? itemOf(foreignValue(name, args)) : UNKNOWN_VALUE;
  const effect = receiver && library?.effects.get(name);
  const container = receiver && containerOf(resolver, receiver);
  if (effect === "same" && receiver && receiver.kind !== "definition") return { ...receiver, via: undefined };
  if (effect && container) {
    if (effect === "item") return itemOf(container);
    if (effect === "items") return listOf(itemOf(container));
    if (effect === "mapped") return listOf(resultOf(resolver, call.args().at(-1)));
    if (effect === "numbered") return listOf(tupleOf(foreignValue(), elementOf(resolver, container)));
    if (isMap(container)) return listOf(tupleOf(...container.args));
  }
  // Foreign code can hand back a project's object only if it was given one.
  const given = dynamic ? [UNKNOWN_VALUE] : [receiver ?? [], call.typeArguments ?? [], call.args()].flat();
  return given.every((value) => value.kind === "foreign" && value.args.length === 0) && receiver
    ? foreignValue()
    : UNKNOWN_VALUE;
}

/** The type that `callee` gives to a parameter of the lambda passed as its argument number `argument`. */
export function lambdaParameter(resolver: Resolver, callee: Value, argument: number, position: number): Value {
  return mapOptions(callee, (option) => {
    if (option.kind === "foreign" && option.receiver && resolver.rules.library?.visitors.has(option.name)) {
      return position === 0 ? elementOf(resolver, option.receiver) : UNKNOWN_VALUE;
    }
    const declared = concrete(declaredParameter(resolver, option, argument));
    const expected = declared.kind === "instance" ? singleMethodOf(resolver, declared.scope, declared.args) : declared;
    if (!isFunctionType(expected)) return UNKNOWN_VALUE;
    const hasReceiver = expected.name === "receiver function";
    if (position === RECEIVER && !hasReceiver) return UNKNOWN_VALUE;
    return expected.args[position + (hasReceiver ? 2 : 1)] ?? UNKNOWN_VALUE;
  });
}

/** A negative `argument` counts from the end. */
function declaredParameter(resolver: Resolver, callee: Value, argument: number): Value {
  if (isFunctionType(callee)) return callee.args.slice(1).at(argument) ?? UNKNOWN_VALUE;
  if (callee.kind !== "definition") return UNKNOWN_VALUE;
  return substitute(resolver.evaluate(callee.scope.file, callee.scope.facts.parameters?.at(argument)), callee.generics);
}

/** The function type that an interface with one method stands for. */
function singleMethodOf(resolver: Resolver, type: Scope, args: Value[]): Value {
  const [method, another] = type.entries.filter(({ binding }) => binding.role === "function");
  const definition = resolver.evaluate(type.file, another ? undefined : method?.binding.value);
  if (definition.kind !== "definition") return UNKNOWN_VALUE;
  const parameters = resolver.evaluateAll(type.file, definition.scope.facts.parameters);
  return substitute(foreignValue("function", [UNKNOWN_VALUE, ...parameters]), genericsOf(type, args));
}
