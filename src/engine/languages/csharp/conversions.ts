/**
 *     void Write(long count) {}  void Write(string text) {}      // Write(3) calls the first
 *
 * Which values go to which parameters, as far as the project's source and the types of the language tell.
 */
import { ancestorsOf, ownMembers } from "../../resolve/link/hierarchy.ts";
import type { Fit, TypeSystem } from "../../resolve/link/overload-ranking.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import { concrete, type Foreign, type Instance, identityOf, type Value } from "../../resolve/link/values.ts";

/** The name under which a type's conversion operators are bound. */
export const CONVERSION = "<conversion>";
/** The value types of the language and its library. `int?` is another type than `int`. */
export const VALUE_TYPE =
  /^(s?byte|u?short|u?int|u?long|char|float|double|decimal|bool|Guid|DateTime|DateTimeOffset|TimeSpan)$/;

const WIDER: Record<string, string[]> = {
  sbyte: ["short"],
  byte: ["short", "ushort"],
  short: ["int"],
  char: ["ushort"],
  ushort: ["int", "uint"],
  int: ["long"],
  uint: ["long", "ulong"],
  long: ["float", "decimal"],
  ulong: ["float", "decimal"],
  float: ["double"],
  DateTime: ["DateTimeOffset"],
};
const KEYWORDS = new Map(
  Object.entries({
    String: "string",
    Object: "object",
    array: "list",
    Int32: "int",
    Int64: "long",
    Boolean: "bool",
    Double: "double",
  }),
);

const SURE: Fit = { cost: 0, isSure: true };
const MAYBE: Fit = { cost: 0, isSure: false };

const widens = (from: string, to: string): boolean =>
  from === to || (WIDER[from] ?? []).some((next) => widens(next, to));
const isValueType = (name: string) => VALUE_TYPE.test(name.replace("?", ""));
/** No class derives from it. */
const isSealed = (name: string) => isValueType(name) || name === "string" || name === "list";
const isInterface = (name: string) => /^I[A-Z]|Span$|Memory$/.test(name);
/** Nothing for a value that is only known to be foreign, such as a property of a library's object. */
const nameOf = ({ name, receiver }: Foreign) => (receiver || !name ? undefined : (KEYWORDS.get(name) ?? name));

function same(one: Value, other: Value): boolean | undefined {
  if (![one, other].every(({ kind }) => kind === "instance" || kind === "foreign")) return undefined;
  if (one.kind !== "foreign" || other.kind !== "foreign") return identityOf(one) === identityOf(other);
  const [first, second] = [nameOf(one), nameOf(other)];
  if (!first || !second) return undefined;
  return (
    first === second &&
    one.args.length === other.args.length &&
    one.args.every((arg, at) => same(arg, other.args[at] as Value) !== false)
  );
}

function foreignFit(given: Foreign, wanted: Foreign): Fit | undefined {
  const [from, to] = [nameOf(given), nameOf(wanted)];
  if (!from || !to) return MAYBE;
  if (from === to) return same(given, wanted) ? SURE : MAYBE;
  if (isValueType(from) && isValueType(to)) {
    if (from.endsWith("?") && !to.endsWith("?")) return undefined;
    return widens(from.replace("?", ""), to.replace("?", "")) ? SURE : undefined;
  }
  return from === "object" || isSealed(to) || (isSealed(from) && !isInterface(to)) ? undefined : MAYBE;
}

function instanceFit(resolver: Resolver, given: Instance, wanted: Instance | Foreign): Fit | undefined {
  const ancestors = ancestorsOf(resolver, given);
  if (ancestors.some((type) => same(type, wanted))) return SURE;
  if (ancestors.some(({ kind }) => kind === "unknown")) return MAYBE;
  const mayInherit = wanted.kind === "foreign" && !isSealed(nameOf(wanted) ?? "");
  return mayInherit && ancestors.some(({ kind }) => kind === "foreign") ? MAYBE : undefined;
}

function fitOf(resolver: Resolver, value: Value, parameter: Value): Fit | undefined {
  const [given, wanted] = [concrete(value), concrete(parameter)];
  if (wanted.kind === "foreign" && nameOf(wanted) === "object") return SURE;
  if (given.kind === "union") {
    const fits = given.options.map((option) => fitOf(resolver, option, parameter));
    return fits.every((one) => one === fits[0]) ? fits[0] : MAYBE;
  }
  if (wanted.kind !== "foreign" && wanted.kind !== "instance") return MAYBE;
  if (given.kind === "nothing") return wanted.kind === "foreign" && VALUE_TYPE.test(wanted.name) ? undefined : MAYBE;
  if (given.kind !== "foreign" && given.kind !== "instance") return MAYBE;
  const plain =
    given.kind === "instance"
      ? instanceFit(resolver, given, wanted)
      : wanted.kind === "foreign"
        ? foreignFit(given, wanted)
        : undefined;
  const converts = (type: Value) => type.kind === "instance" && ownMembers(resolver, type.scope, CONVERSION).length > 0;
  return plain ?? ([given, wanted].some(converts) ? { cost: 1, isSure: false } : undefined);
}

export const CSHARP_TYPES: TypeSystem = {
  // A constant narrows to a smaller number, which `fit` cannot see.
  hasHiddenConversions: true,
  argument: (resolver, file, ref) => resolver.evaluate(file, ref),
  fit: fitOf,
  same,
};
