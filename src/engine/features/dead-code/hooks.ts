/** Tells what may be run without being named: an override, or a class or method that code outside the project finds. */
import { cached } from "../../base/cached.ts";
import type { Liveness, Unit } from "./liveness.ts";

export function hookFinder({ units }: Liveness): (unit: Unit) => boolean {
  const basesOf = ({ edges }: Unit) =>
    edges.flatMap(({ relation, target }) => (relation === "inherits" && units.get(target)) || []);
  const subtypes = new Map<Unit, Unit[]>();
  /** The types with a method that the project itself calls, and which are therefore not only handed to a library. */
  const operated = new Set<Unit | undefined>();
  for (const unit of units.values()) {
    const mayDuckType = unit.file.analysis?.deadCode?.modules !== undefined;
    for (const { relation, target, certain } of unit.edges) {
      if (relation !== "inherits" && !mayDuckType) continue;
      const other = units.get(target);
      if (other && relation === "inherits") cached(subtypes, other, () => []).push(unit);
      if (certain && other?.rule.isDuckTyped && other.owner !== unit.owner) operated.add(other.owner);
    }
  }

  // The loops also visit what they add.
  const extendsOutside = new Set(
    units.values().filter((unit) => (unit.rule.bases ?? 0) > basesOf(unit).length || unit.rule.listsSubclasses),
  );
  for (const type of extendsOutside) for (const subtype of subtypes.get(type) ?? []) extendsOutside.add(subtype);
  // A mixin's methods are hooks of whatever its subclasses extend.
  const servesOutside = new Set(extendsOutside);
  for (const type of servesOutside) for (const base of basesOf(type)) servesOutside.add(base);

  return (unit) => {
    const { symbol, rule, owner, edges } = unit;
    if (edges.some(({ relation }) => relation === "overrides")) return true;
    if (!rule.mayBeHook) return false;
    if (symbol.kind !== "method") return extendsOutside.has(unit);
    return (owner !== undefined && servesOutside.has(owner)) || (rule.isDuckTyped === true && !operated.has(owner));
  };
}
