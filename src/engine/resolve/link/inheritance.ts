import type { Link, Selection } from "../../languages/api/language.ts";
import type { CodeSymbol, Relation } from "../../model/graph.ts";
import { ANY_COUNT, CONSTRUCTOR } from "../facts.ts";
import { instanceMember } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import type { Scope, SourceFile } from "./source-file.ts";
import { type Instance, instanceOf, optionsOf, type Value } from "./values.ts";

/** An edge between two declarations. It needs no site: `linkFile` gives it one. */
export function edgeBetween(
  source: CodeSymbol | undefined,
  target: CodeSymbol | undefined,
  relation: Relation,
  certain: boolean,
): Link[] {
  if (!source || !target || source === target) return [];
  return [{ source: source.id, target: target.id, relation, certain }];
}

/** The scopes of a file that are selected or declare what is. */
export function selectedScopes(file: SourceFile, only?: Selection): Scope[] {
  const isSelected = (symbol?: CodeSymbol) => symbol !== undefined && only?.hasDeclaration(symbol) === true;
  const holdsSelected = ({ symbol, entries }: Scope) =>
    isSelected(symbol) || entries.some(({ binding }) => isSelected(file.symbol(binding.symbol)));
  return only ? file.ownScopes().filter(holdsSelected) : file.ownScopes();
}

/** The `inherits` and `overrides` edges of the types and methods in a file. */
export function inheritanceEdges(resolver: Resolver, file: SourceFile, only?: Selection): Link[] {
  const { implementations } = resolver.rules;
  const edges = selectedScopes(file, only).flatMap((scope) => {
    const { kind } = scope.facts;
    if (kind !== "type" && kind !== "extension") return [];
    const own: Value = kind === "type" ? { kind: "definition", scope } : resolver.evaluate(file, scope.facts.target);
    const self = instanceOf(own);
    const bases = resolver.evaluateAll(file, scope.facts.bases).map((base) => optionsOf(instanceOf(base)));
    const type = self.kind === "instance" && self.scope.file === file ? self.scope.symbol : undefined;
    const inherits = bases.flatMap((options) =>
      options.flatMap((base) =>
        base.kind === "instance" ? edgeBetween(type, base.scope.symbol, "inherits", options.length === 1) : [],
      ),
    );
    if (implementations) return inherits;
    // An extension without bases of its own, such as a definition outside its class, overrides what the class inherits.
    const isOutsideBody = kind === "extension" && !scope.facts.bases && self.kind === "instance";
    const above: Value[] = isOutsideBody ? [{ ...self, isSuper: true }] : bases.flat();
    return [
      ...inherits,
      ...overridesIn(
        resolver,
        scope,
        above.filter((base) => base.kind === "instance"),
        only,
      ),
    ];
  });
  return [...edges, ...(implementations?.(resolver, file, only) ?? [])];
}

function overridesIn(resolver: Resolver, scope: Scope, bases: Instance[], only?: Selection): Link[] {
  return scope.entries.flatMap(({ binding: { name, symbol, arity } }) => {
    const method = scope.file.symbol(symbol);
    if (method?.kind !== "method" || name === CONSTRUCTOR || name === resolver.rules.constructorName) return [];
    if (only && !only.hasDeclaration(method)) return [];
    return bases.flatMap((base) => {
      const found = instanceMember(resolver, base, { name, want: arity?.most ?? ANY_COUNT, from: scope });
      const overridden = found ? optionsOf(found).filter(({ via }) => via?.kind === "method") : [];
      return overridden.flatMap(({ via }) => edgeBetween(method, via, "overrides", overridden.length === 1));
    });
  });
}
