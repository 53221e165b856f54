/** Where each declaration of a name is bound, and what its type inherits. */
import type { Declaration, ScopeKey } from "../../languages/api/naming.ts";
import { ancestorsOf } from "../link/hierarchy.ts";
import type { Resolver } from "../link/resolver.ts";
import type { Entry, Scope, SourceFile } from "../link/source-file.ts";
import { type Instance, instanceOf, optionsOf, type Value } from "../link/values.ts";

/** A destructor `~Pen` and a setter `pen=` spell the word that they are named after. */
export const wordOf = (name: string): string => name.replace(/^~|=$/g, "");

/** The ending is left out, so that a stub shares the scopes of the file that it describes. */
const placeOf = ({ file, facts }: Scope): ScopeKey => `${file.path.replace(/\.\w+$/, "")}#${facts.address}`;

export const scopeKeyOf = (scope: Scope): ScopeKey => scope.facts.key ?? placeOf(scope);

export const lineageOf = (resolver: Resolver, type: Instance): ScopeKey[] =>
  ancestorsOf(resolver, type).flatMap((ancestor) => (ancestor.kind === "instance" ? scopeKeyOf(ancestor.scope) : []));

export function declarationsOf(resolver: Resolver, file: SourceFile, name: string): Declaration[] {
  const entries = file.ownScopes().flatMap((scope) => scope.entries);
  const found = new Map<string, Declaration>();
  for (const entry of entries) {
    const symbol = file.symbol(entry.binding.symbol);
    if (!symbol || wordOf(symbol.name) !== name || found.has(symbol.id)) continue;
    found.set(symbol.id, { symbol, ...placementOf(resolver, entry), parameters: parametersOf(resolver, entry) });
  }
  return [...found.values()];
}

function placementOf(resolver: Resolver, { scope, binding }: Entry): Omit<Declaration, "symbol" | "parameters"> {
  const { file, facts } = scope;
  const isExtension = facts.kind === "extension";
  const container: Value = isExtension ? resolver.evaluate(file, facts.target) : { kind: "definition", scope };
  const ownBases = isExtension ? resolver.evaluateAll(file, facts.bases).flatMap(optionsOf) : [];
  const implementsOutside = ownBases.some(({ kind }) => kind === "foreign");
  const type = isExtension || facts.kind === "type" ? instanceOf(container) : undefined;
  if (type?.kind !== "instance") {
    const shared = container.kind === "namespace" ? container.key : scopeKeyOf(scope);
    const scopeKey = binding.private ? `${file.path} ${shared}` : ownBases.length > 0 ? placeOf(scope) : shared;
    return {
      scopeKey,
      lineage: [],
      outsideBases: [],
      implementsOutside,
      extendsOutside: container.kind === "foreign" && ownBases.length > 0,
    };
  }
  return {
    scopeKey: ownBases.length > 0 ? placeOf(scope) : scopeKeyOf(type.scope),
    lineage: lineageOf(resolver, type),
    owner: type.scope.symbol,
    outsideBases: ancestorsOf(resolver, type).flatMap((base) =>
      base.kind === "instance" ? [] : base.kind === "foreign" ? base.name : "an unknown type",
    ),
    implementsOutside,
  };
}

function parametersOf(resolver: Resolver, { scope: { file }, binding }: Entry): Declaration["parameters"] {
  const definition = file.expression(binding.value);
  const declared = definition?.kind === "definition" ? (file.scope(definition.scope).facts.parameters ?? []) : [];
  return resolver
    .evaluateAll(file, binding.receiver === undefined ? declared : [binding.receiver, ...declared])
    .map(typeKey);
}

function typeKey(type: Value): string | undefined {
  if (type.kind === "instance") return scopeKeyOf(type.scope);
  if (type.kind !== "foreign") return undefined;
  const item = type.name === "array" && type.args[0] ? typeKey(type.args[0]) : "";
  return item === undefined ? undefined : `${type.name} ${item}`;
}
