/** The members that the project declares for a type, a namespace or a module. */
import { NEW } from "../facts.ts";
import { choose, reaching } from "./bindings.ts";
import { ancestorsOf, extensionsOf, ownMembers } from "./hierarchy.ts";
import type { Resolver } from "./resolver.ts";
import type { Query } from "./rules.ts";
import type { Scope } from "./source-file.ts";
import { classOf, concrete, genericsOf, type Instance, SELF, type Value } from "./values.ts";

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
    const entries = ownMembers(resolver, type.scope, query.name);
    const found = choose(resolver, entries, query, ({ scope }) =>
      genericsOf(scope, type.args).set(SELF, self.isSuper ? { ...self, isSuper: false } : self),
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
  const { program } = resolver;
  const declared = program.members(key, query.name);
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
  for (const { value } of scope.facts.opens ?? [])
    found ??= findMember(resolver, resolver.evaluate(scope.file, value), query, seen);
  return found;
}
