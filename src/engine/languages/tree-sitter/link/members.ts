import { NEW } from "../facts.ts";
import { choose, reaching } from "./bindings.ts";
import { ancestorsOf, extensionsOf, ownMembers } from "./hierarchy.ts";
import { findName } from "./names.ts";
import type { Scope } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import type { Query } from "./rules.ts";
import {
  ANY_METHOD,
  classOf,
  concrete,
  doubtful,
  foreignValue,
  genericsOf,
  type Instance,
  instanceOf,
  mapOptions,
  optionsOf,
  SELF,
  union,
  type Value,
} from "./values.ts";

/** The meaning of `owner.name`, whether or not the project declares it. */
export function memberOf(resolver: Resolver, owner: Value, query: Query): Value {
  const options = optionsOf(concrete(owner)).map(concrete);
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

/** The member as the project declares it. `seen` ends cycles of wildcard imports. */
export function findMember(resolver: Resolver, value: Value, query: Query, seen = new Set<Scope>()): Value | undefined {
  const owner = concrete(value);
  if (query.name === NEW) return owner.kind === "instance" ? classOf(owner) : { ...owner, via: undefined };
  const special = resolver.rules.member?.(resolver, owner, query);
  if (special) return special;
  switch (owner.kind) {
    case "instance":
      return instanceMember(resolver, owner, query);
    case "namespace":
      return namespaceMember(resolver, owner.key, query);
    case "foreign":
      return query.extending ? undefined : choose(resolver, extensionsOf(resolver, owner, query.name), query);
    case "definition":
      if (owner.scope.facts.kind === "module") return moduleMember(resolver, owner.scope, query, seen);
      return owner.scope.facts.kind === "type" ? staticMember(resolver, owner.scope, query) : undefined;
    default:
      return undefined;
  }
}

export function instanceMember(resolver: Resolver, self: Instance, query: Query): Value | undefined {
  if (query.name === "this") return undefined;
  for (const type of ancestorsOf(resolver, self).slice(self.isSuper ? 1 : 0)) {
    if (type.kind !== "instance") continue;
    const found = choose(resolver, ownMembers(resolver, type.scope, query.name), query, ({ scope }) =>
      genericsOf(scope, type.args).set(SELF, { ...self, isSuper: false }),
    );
    if (found) return found;
  }
  return undefined;
}

function staticMember(resolver: Resolver, scope: Scope, query: Query): Value | undefined {
  for (const companion of resolver.evaluateAll(scope.file, scope.facts.companions)) {
    const found = companion.kind === "instance" && instanceMember(resolver, companion, query);
    if (found) return found;
  }
  return instanceMember(resolver, { kind: "instance", scope, args: [] }, query);
}

function namespaceMember(resolver: Resolver, key: string, query: Query): Value | undefined {
  const { program, rules } = resolver;
  const declared = program
    .members(key, query.name)
    .filter(({ binding }) => rules.exportsImports || binding.role !== "import");
  const entries = [...declared, ...extensionsOf(resolver, { kind: "namespace", key }, query.name)];
  const found = choose(resolver, entries, query);
  if (found || typeof query.want === "number" || query.extending) return found;
  const inner = key ? `${key}.${query.name}` : query.name;
  return program.hasNamespace(inner) ? { kind: "namespace", key: inner } : undefined;
}

function moduleMember(resolver: Resolver, scope: Scope, query: Query, seen: Set<Scope>): Value | undefined {
  if (seen.has(scope)) return undefined;
  seen.add(scope);
  let found = choose(resolver, reaching(scope.named(query.name), Infinity), query);
  for (const [ref] of scope.facts.opens ?? [])
    found ??= findMember(resolver, resolver.evaluate(scope.file, ref), query, seen);
  return found;
}
