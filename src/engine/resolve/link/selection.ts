/** `owner.name`, where the member may also be an extension, or lie outside the project. */
import { ancestorsOf } from "./hierarchy.ts";
import { findMember } from "./members.ts";
import { findName } from "./names.ts";
import type { Resolver } from "./resolver.ts";
import type { Query } from "./rules.ts";
import { ANY_METHOD, concrete, doubtful, foreignValue, instanceOf, mapOptions, union, type Value } from "./values.ts";

/** The meaning of `owner.name`, whether or not the project declares it. */
export function memberOf(resolver: Resolver, owner: Value, query: Query): Value {
  const type = concrete(owner);
  if (type.kind !== "union") return declaredMember(resolver, type, query) ?? undeclaredMember(resolver, type, query);
  const options = type.options.map(concrete);
  const found = options.map((option) => declaredMember(resolver, option, query));
  // Code that compiles calls the member only on those of the alternatives that have it.
  const isSettled = found.some(Boolean);
  return union(
    options.flatMap((option, index) => {
      const isRuledOut = isSettled && option.kind === "instance";
      return found[index] ?? (isRuledOut ? [] : undeclaredMember(resolver, option, query));
    }),
  );
}

function declaredMember(resolver: Resolver, owner: Value, query: Query): Value | undefined {
  return (
    findMember(resolver, owner, query) ??
    extensionFunction(resolver, owner, query) ??
    resolver.withAnyCount(query.want, (want) => findMember(resolver, owner, { ...query, want }))
  );
}

function extensionFunction(resolver: Resolver, owner: Value, query: Query): Value | undefined {
  if (!resolver.rules.roles?.call.includes("extension") || owner.kind === "namespace") return undefined;
  const found = findName(resolver, { ...query, extending: owner }, Infinity);
  if (!found) return undefined;
  if (owner.kind === "unknown") return union([doubtful(found), ANY_METHOD]);
  return mapOptions(found, (option) => {
    if (option.kind !== "definition") return option;
    const target = resolver.evaluate(option.scope.file, option.scope.facts.target);
    return target.kind === "generic" ? { ...option, generics: new Map([[target.name, owner]]) } : option;
  });
}

function undeclaredMember(resolver: Resolver, owner: Value, query: Query): Value {
  const special = resolver.rules.missingMember?.(resolver, owner, query);
  if (special) return special;
  if (owner.kind === "unknown" || owner.kind === "nothing") return ANY_METHOD;
  const type = owner.kind === "definition" ? instanceOf(owner) : owner;
  const ancestors = type.kind === "instance" ? ancestorsOf(resolver, type) : [];
  if (ancestors.some(({ kind }) => kind === "unknown")) return ANY_METHOD;
  const outside = ancestors.find(({ kind }) => kind === "foreign");
  if (type.kind === "instance" && !outside && resolver.rules.dynamic) return ANY_METHOD;
  return {
    ...foreignValue(query.name),
    receiver: outside && "args" in outside && outside.args.length > 0 ? outside : owner,
  };
}
