import { choose, reaching } from "./bindings.ts";
import { findMember } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import type { Query } from "./rules.ts";
import type { Scope } from "./source-file.ts";
import { UNKNOWN_VALUE, type Value } from "./values.ts";

/** Looks for a name in the scopes around the offset `at`, innermost first. */
export function findName(resolver: Resolver, query: Query, at: number): Value | undefined {
  let position = at;
  for (let scope: Scope | undefined = query.from; scope; scope = scope.parent) {
    const found = declaredIn(resolver, scope, query, position) ?? openedIn(resolver, scope, query, at);
    if (found || scope.facts.kind === "module") return found;
    // A function's body runs later than the code around it.
    if (scope.facts.kind === "function" && resolver.rules.dynamic) position = Infinity;
  }
  return undefined;
}

function declaredIn(resolver: Resolver, scope: Scope, query: Query, at: number): Value | undefined {
  const { kind, key } = scope.facts;
  const entries = scope.named(query.name);
  if (entries.length === 0) return undefined;
  // From inside a method, members are reached through what the scope opens, if at all.
  const isMemberList = kind === "type" || kind === "extension";
  if (isMemberList && query.name !== "this" && (scope !== query.from || key !== undefined)) {
    const imports = entries.filter(({ binding }) => binding.role === "import");
    return scope.facts.opens ? choose(resolver, imports, query) : undefined;
  }
  // An annotation may name a type that is declared further down.
  const found = choose(resolver, reaching(entries, kind === "module" && query.want === "type" ? Infinity : at), query);
  // Here the only declaration may be a prototype, while the namespace as a whole has the definition.
  if (kind === "namespace" && entries.some(({ binding }) => binding.weak)) return undefined;
  // An assignment anywhere in a function makes the name local to all of it.
  return found ?? (kind === "function" && resolver.rules.dynamic ? UNKNOWN_VALUE : undefined);
}

function openedIn(resolver: Resolver, scope: Scope, query: Query, at: number): Value | undefined {
  for (const { value, from } of scope.facts.opens ?? []) {
    if (scope === query.from && from > at) continue;
    const found = findMember(resolver, resolver.evaluate(scope.file, value), query);
    if (found) return found;
  }
  return undefined;
}
