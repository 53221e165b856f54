/**
 *     void put(int number);  void put(const Slice& text);
 *     T& get();              const T& get() const;
 *
 * An overload is chosen only where it surely beats the others. Otherwise all stay possible.
 */
import type { Ref } from "../../resolve/facts.ts";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import { findName } from "../../resolve/link/names.ts";
import { prefer } from "../../resolve/link/nearness.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Scope } from "../../resolve/link/source-file.ts";
import { type Definition, identityOf, type Value } from "../../resolve/link/values.ts";
import { isConst, POINTEE, pointerDepth } from "./qualifiers.ts";

const [IMPOSSIBLE, UNSURE, BASE, EXACT] = [0, 1, 2, 3];
const NUMBER = /^((un)?signed|int|long|short|char|float|double|s?size_t|u?int\d+_t)\b/;

/** Not a macro, which has no typed parameters. */
export const isFunction = (value: Value): value is Value & Definition =>
  value.kind === "definition" && value.scope.facts.parameters !== undefined;
/** Only a `const` method has a `this` of its own. */
const isConstMethod = ({ scope }: Definition) => scope.named("this").length > 0;
const parametersOf = (resolver: Resolver, { scope }: Definition) =>
  resolver.evaluateAll(scope.file, scope.facts.parameters);
const isNumber = (value: Value) => value.kind === "foreign" && NUMBER.test(value.name) && pointerDepth(value) === 0;
const argsOf = (value: Value) => ("args" in value ? value.args : []);

function isSameType(one: Value, other: Value | undefined): boolean {
  if (!other || identityOf(one) !== identityOf(other) || pointerDepth(one) !== pointerDepth(other)) return false;
  return argsOf(one).every((arg, index) => isSameType(arg, argsOf(other)[index]));
}

const isSameParameter = (one: Value, other: Value | undefined) =>
  isSameType(one, other) && (one.qualifier ?? "") === (other?.qualifier ?? "");

function haveSameParameters(resolver: Resolver, one: Definition, other: Definition): boolean {
  const [these, those] = [parametersOf(resolver, one), parametersOf(resolver, other)];
  return these.length === those.length && these.every((type, index) => isSameParameter(type, those[index]));
}

function fitOf(resolver: Resolver, parameter: Value | undefined, argument: Value): number {
  const isKnown = argument.kind === "instance" || (argument.kind === "foreign" && argument.name && !argument.receiver);
  if (!parameter || !isKnown) return UNSURE;
  if (isSameType(parameter, argument)) return EXACT;
  if (isNumber(parameter) && pointerDepth(argument) > 0) return IMPOSSIBLE;
  if (argument.kind !== "instance" || pointerDepth(parameter) !== pointerDepth(argument)) return UNSURE;
  return ancestorsOf(resolver, argument).some((base) => identityOf(base) === identityOf(parameter)) ? BASE : UNSURE;
}

export function bestOverloads(resolver: Resolver, all: Definition[], args: Value[], callee: Ref, from: Scope): Value[] {
  const weighed = all.map((overload) => {
    const types = parametersOf(resolver, overload);
    const isTemplate = overload.scope.facts.typeParameters !== undefined;
    return { overload, types, isTemplate, fits: args.map((arg, index) => fitOf(resolver, types[index], arg)) };
  });
  const viable = prefer(weighed, ({ fits }) => !fits.includes(IMPOSSIBLE));
  const beats = (one: (typeof viable)[0], other: (typeof viable)[0]) => {
    const differing = [...args.keys()].filter((at) => !isSameParameter(one.types[at] as Value, other.types[at]));
    const least = other.isTemplate ? EXACT : BASE;
    return (
      differing.length > 0 && differing.every((at) => (one.fits[at] ?? 0) >= Math.max(least, (other.fits[at] ?? 0) + 1))
    );
  };
  const complete = viable.filter(({ types }) => types.length >= args.length);
  const best = viable.filter((other) => !complete.some((one) => beats(one, other))).map(({ overload }) => overload);
  const onConst = best.some(isConstMethod) && best.length > 1 ? hasConstReceiver(resolver, callee, from) : undefined;
  if (onConst === undefined) return best;
  const hasPair = (one: Definition) =>
    best.some((other) => isConstMethod(other) === onConst && haveSameParameters(resolver, one, other));
  return best.filter((one) => isConstMethod(one) === onConst || !hasPair(one));
}

/** Whether what `ref` is a member of is `const`; nothing if that cannot be told. */
function hasConstReceiver(resolver: Resolver, ref: Ref, from: Scope): boolean | undefined {
  const { file } = from;
  const mention = file.expression(ref);
  if (mention?.kind === "name") {
    const self = findName(resolver, { name: "this", want: "value", from }, mention.at);
    return self && isConst(self);
  }
  if (mention?.kind !== "member") return undefined;
  const [owner, written] = [resolver.evaluate(file, mention.of), file.expression(mention.of)];
  if (owner.qualifier === undefined) return undefined;
  const isOwnField = owner.via?.kind === "field" && !(written?.kind === "member" && written.name === POINTEE);
  return isConst(owner) || (isOwnField ? hasConstReceiver(resolver, mention.of, from) : false);
}

/** Two definitions of one name with the same parameters cannot be compiled together, so `#if` or the build picks one. */
export function areTwins(resolver: Resolver, options: Value[]): boolean {
  if (options.some(({ via }) => !via || via.name !== options[0]?.via?.name)) return false;
  // A macro can stand in for anything.
  const [first, ...others] = options.filter(isFunction);
  if (!first) return options.every((one) => one.kind !== "definition" || !one.scope.facts.typeParameters);
  const ownerOf = ({ scope: { parent } }: Definition) => parent?.symbol?.name ?? parent?.facts.key?.replace(/^\+/, "");
  return [first, ...others].every(
    (one) =>
      !one.scope.facts.typeParameters &&
      ownerOf(one) === ownerOf(first) &&
      isConstMethod(one) === isConstMethod(first) &&
      haveSameParameters(resolver, one, first),
  );
}
