/** Which overloads the arguments of a call leave: those that fit, then the cheapest, then the narrowest. */
import type { Ref } from "../facts.ts";
import type { Resolver } from "./resolver.ts";
import type { SourceFile } from "./source-file.ts";
import { type Definition, foreignValue, type Value } from "./values.ts";

/** How an argument goes to a parameter, if it can. An overload that needs a lower `cost` wins. */
export interface Fit {
  cost: number;
  isSure: boolean;
}

/** What a language knows about its types. */
export interface TypeSystem {
  /** The type of an argument, where the language knows more than `Resolver.evaluate`. */
  argument(resolver: Resolver, file: SourceFile, ref: Ref): Value;
  fit(resolver: Resolver, given: Value, wanted: Value): Fit | undefined;
  /** Whether two are one type, type arguments aside. Nothing if that is not known. */
  same(one: Value, other: Value): boolean | undefined;
}

export interface Overload {
  value: Value & Definition;
  parameters: Value[];
  isVariadic: boolean;
}

/** Spreading arguments over a variadic parameter is the last resort. */
const COST_OF_SPREADING = 100;

const parameterAt = ({ parameters }: Overload, index: number) => (parameters[index] ?? parameters.at(-1)) as Value;

function fitOf(resolver: Resolver, types: TypeSystem, overload: Overload, given: Value[]): Fit | undefined {
  const whole = { cost: 0, isSure: true };
  const last = overload.parameters.length - 1;
  for (const [index, type] of given.entries()) {
    const wanted = parameterAt(overload, index);
    const isWhole = overload.isVariadic && index === last && given.length === index + 1;
    // The last argument may be the array itself.
    const asArray = isWhole ? types.fit(resolver, type, foreignValue("array", [wanted])) : undefined;
    const fit = asArray ?? types.fit(resolver, type, wanted);
    if (!fit) return undefined;
    const isSpread = overload.isVariadic && index === given.length - 1 && !asArray;
    whole.cost = Math.max(whole.cost, isSpread ? COST_OF_SPREADING : fit.cost);
    whole.isSure &&= fit.isSure;
  }
  return whole;
}

export function bestOf(resolver: Resolver, types: TypeSystem, overloads: Overload[], given: Value[]): Overload[] {
  const fitting = overloads.flatMap((overload) => {
    const fit = fitOf(resolver, types, overload, given);
    return fit ? [{ ...overload, ...fit }] : [];
  });
  const least = Math.min(...fitting.filter(({ isSure }) => isSure).map(({ cost }) => cost));
  const cheapest = fitting.filter(({ cost }) => cost <= least);
  const everywhere = (holds: (index: number) => boolean | undefined) => given.every((_, index) => holds(index));
  const exact = cheapest.filter(
    (one) => !one.isVariadic && everywhere((index) => types.same(given[index] as Value, parameterAt(one, index))),
  );
  if (exact.length > 0) return exact;

  const isSameAt = (one: Overload, other: Overload, index: number) =>
    types.same(parameterAt(one, index), parameterAt(other, index));
  const isNarrower = (one: Overload, other: Overload) =>
    everywhere((index) => {
      const fit = types.fit(resolver, parameterAt(one, index), parameterAt(other, index));
      return isSameAt(one, other, index) || (fit?.isSure && fit.cost === 0);
    });
  // Where two have the same parameter, a doubt about that argument touches both alike.
  const isAsSure = (one: Overload, other: Overload) =>
    everywhere((index) => {
      const fit = types.fit(resolver, given[index] as Value, parameterAt(one, index));
      return isSameAt(one, other, index) || fit?.isSure;
    });
  const beats = (one: Overload & Fit, other: Overload & Fit) =>
    one.cost <= other.cost &&
    isAsSure(one, other) &&
    (one.cost < other.cost || (isNarrower(one, other) && !isNarrower(other, one)));
  return cheapest.filter((other) => !cheapest.some((one) => one !== other && beats(one, other)));
}
