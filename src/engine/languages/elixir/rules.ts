import { choose } from "../../resolve/link/bindings.ts";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import { edgeBetween } from "../../resolve/link/inheritance.ts";
import { findMember } from "../../resolve/link/members.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query, Rules } from "../../resolve/link/rules.ts";
import type { Scope, SourceFile } from "../../resolve/link/source-file.ts";
import { ANY_CALLABLE, foreignValue, type Value } from "../../resolve/link/values.ts";
import { CALLBACK } from "./expressions.ts";
import { ITSELF, OWN_FUNCTIONS } from "./names.ts";

const isModuleName = (name: string) => /^[A-Z]/.test(name);

/** A function of the module around, or of the quoted blocks between. */
function ownFunction(resolver: Resolver, query: Query): Value | undefined {
  for (let scope: Scope | undefined = query.from; scope; scope = scope.parent) {
    if (scope.facts.kind !== "type") continue;
    const found = findMember(resolver, { kind: "definition", scope }, query);
    if (found || scope.facts.symbol !== undefined) return found;
  }
  return undefined;
}

/** A function implements the callback, or the protocol's function, of its name and arity. */
function implementations(resolver: Resolver, file: SourceFile) {
  return file.ownScopes().flatMap((scope) => {
    if (scope.facts.kind !== "type") return [];
    const above = ancestorsOf(resolver, { kind: "instance", scope, args: [] }).slice(1);
    return above.flatMap((base) => {
      if (base.kind !== "instance") return [];
      const prefix = base.scope.symbol?.kind === "interface" ? "" : CALLBACK;
      return scope.entries.flatMap(({ binding: { name, symbol, role } }) => {
        const query = { name: prefix + name, want: "value", from: scope } as const;
        const found = role === "function" ? choose(resolver, base.scope.named(query.name), query) : undefined;
        return edgeBetween(file.symbol(symbol), found?.via, "overrides", true);
      });
    });
  });
}

export const elixirRules = (): Rules => ({
  impliedImports: true,
  unbound: (resolver, query) =>
    isModuleName(query.name) ? findMember(resolver, { kind: "namespace", key: "" }, query) : undefined,
  member: (resolver, owner, query) =>
    owner.kind === "namespace" && owner.key === OWN_FUNCTIONS && !isModuleName(query.name)
      ? ownFunction(resolver, query)
      : undefined,
  missingMember(resolver, owner, query) {
    if (owner.kind === "unknown") return ANY_CALLABLE;

    // `A.B` is no member of `A`: it only continues its name.
    const path =
      owner.kind === "definition" && isModuleName(query.name)
        ? choose(resolver, owner.scope.named(ITSELF), query)
        : undefined;
    return (path && findMember(resolver, path, query)) ?? foreignValue();
  },
  implementations,
});
