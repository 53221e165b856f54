import { cached } from "../../base/cached.ts";
import { isLocal } from "../keys.ts";
import { choose, reaching } from "./bindings.ts";
import { findMember } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import type { Query } from "./rules.ts";
import type { Scope } from "./source-file.ts";
import { UNKNOWN_VALUE, type Value } from "./values.ts";

/** Looks for a name in the scopes around the offset `at`, innermost first. */
export function findName(resolver: Resolver, query: Query, at: number): Value | undefined {
  return findFrom(resolver, query.from, query, at, at);
}

function findFrom(resolver: Resolver, scope: Scope, query: Query, at: number, position: number): Value | undefined {
  const found = declaredIn(resolver, scope, query, position) ?? openedIn(resolver, scope, query, at);
  const { kind } = scope.facts;
  const parent = found || kind === "module" ? undefined : scope.parent;
  if (!parent) return found;
  // A function's body runs later than the code around it.
  const next = kind === "function" && resolver.rules.dynamic ? Infinity : position;
  const isLeavingBody = isLocal(scope.facts) && !isLocal(parent.facts);
  const dependsOnlyOnName = !query.extending && !query.accepts && !scope.file.trace;
  return (isLeavingBody && dependsOnlyOnName ? findOutside : findFrom)(resolver, parent, query, at, next);
}

/** The bodies of one type or file ask for the same few names again and again. */
function findOutside(resolver: Resolver, scope: Scope, query: Query, at: number, position: number): Value | undefined {
  const names = cached(resolver.outerNames, scope, () => new Map());
  const known = cached(names, query.name, () => new Map());
  if (known.has(query.want)) return known.get(query.want);
  const { memos } = resolver.program;
  const before = memos.unsettledUses;
  const found = findFrom(resolver, scope, query, at, position);
  if (memos.unsettledUses === before && !hasOffsets(scope, query.name)) known.set(query.want, found);
  return found;
}

function hasOffsets(scope: Scope | undefined, name: string): boolean {
  if (!scope) return false;
  return scope.named(name).some(({ binding }) => binding.from !== undefined) || hasOffsets(scope.parent, name);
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
