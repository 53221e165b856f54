/** Which overloads the arguments of a call leave: those that fit, then the cheapest, then the narrowest. */
import type { Ref } from "../facts.ts";
import type { Resolver } from "./resolver.ts";
import type { SourceFile } from "./source-file.ts";
import { type Definition, foreignValue, UNKNOWN_VALUE, type Value } from "./values.ts";

/** How an argument goes to a parameter, if it can. An overload that needs a lower `cost` wins. */
export interface Fit {
  cost: number;
  isSure: boolean;
}

/** What a language knows about its types. */
export interface TypeSystem {
  /** An argument may fit where its type does not, as after a smart cast. A lone overload is then never ruled out. */
  hasHiddenConversions?: boolean;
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
  /** It hides what it overrides, and itself gives way to any other overload. */
  isWeak?: boolean;
}

/** Spreading arguments over a variadic parameter is the last resort. */
const COST_OF_SPREADING = 100;

const parameterAt = ({ parameters }: Overload, index: number) =>
  parameters[index] ?? parameters.at(-1) ?? UNKNOWN_VALUE;

/** The last argument of a variadic function may also be the array itself. */
function formsOf(overload: Overload, count: number): Overload[] {
  const { isVariadic, parameters } = overload;
  if (!isVariadic || parameters.length !== count) return [overload];
  const withArray = parameters.with(-1, foreignValue("array", parameters.slice(-1)));
  return [{ ...overload, parameters: withArray, isVariadic: false }, overload];
}

function fitOf(resolver: Resolver, types: TypeSystem, overload: Overload, given: Value[]): Fit | undefined {
  const whole = { cost: overload.isVariadic ? COST_OF_SPREADING : 0, isSure: true };
  for (const [index, type] of given.entries()) {
    const fit = types.fit(resolver, type, parameterAt(overload, index));
    if (!fit) return undefined;
    whole.cost = Math.max(whole.cost, fit.cost);
    whole.isSure &&= fit.isSure;
  }
  return whole;
}

export function bestOf(resolver: Resolver, types: TypeSystem, overloads: Overload[], given: Value[]): Overload[] {
  const forms = overloads.flatMap((overload) => formsOf(overload, given.length));
  const fitting = forms.flatMap((overload) => {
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
