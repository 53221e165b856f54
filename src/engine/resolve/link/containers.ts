import { ancestorsOf } from "./hierarchy.ts";
import type { Resolver } from "./resolver.ts";
import { concrete, type Foreign, foreignValue, mapOptions, UNKNOWN_VALUE, union, type Value } from "./values.ts";

export const isMap = ({ name, args }: Foreign): boolean => args.length === 2 && /(map|mapping|dict)$/i.test(name);
const isTuple = ({ name }: Foreign) => /^(tuple|pair|triple)$/i.test(name);

export const listOf = (item: Value): Value => foreignValue("list", [item]);
export const tupleOf = (...parts: Value[]): Value => foreignValue("tuple", parts);

/** The foreign collection that `value` is or inherits from. */
export function containerOf(resolver: Resolver, value: Value): Foreign | undefined {
  const own = concrete(value);
  const types = own.kind === "instance" ? ancestorsOf(resolver, own) : [own];
  return types.find((type) => type.kind === "foreign" && type.args.length > 0) as Foreign | undefined;
}

/** What a collection holds: a map's values, any other's first type argument. */
export function itemOf(container: Foreign | undefined): Value {
  if (!container) return UNKNOWN_VALUE;
  if (isTuple(container)) return union(container.args);
  return container.args[isMap(container) ? 1 : 0] ?? UNKNOWN_VALUE;
}

export function elementOf(resolver: Resolver, iterated: Value): Value {
  return mapOptions(iterated, (option) => {
    const container = containerOf(resolver, option);
    if (!container || !isMap(container)) return itemOf(container);
    return resolver.rules.library?.iteratesKeys ? (container.args[0] as Value) : tupleOf(...container.args);
  });
}

export function partOf(tuple: Value, position: number): Value {
  return mapOptions(tuple, (option) => {
    if (option.kind !== "foreign") return UNKNOWN_VALUE;
    if (option.name === "" && option.args.length === 0) return option;
    return (isTuple(option) ? option.args[position] : option.name === "list" && option.args[0]) || UNKNOWN_VALUE;
  });
}
