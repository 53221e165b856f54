/** Overrides that are gone from a type with a library's base, which may have nothing of its own in their place. */
import type { Project } from "../../../model/project.ts";
import { relativesOf } from "../../graph/lineage.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";
import { type Declaration, isMarkedOverride } from "../declarations.ts";
import { typeOfMember } from "../members.ts";
import { lastName } from "../uses.ts";

export const droppedOverrides: Finder = (change) => {
  const dropped = [...change.before.values()].filter((old) => {
    const { symbol, tokens } = old;
    const checks = change.files.get(symbol.file)?.after?.checks;
    if (!checks?.marksOverrides || change.successors.has(old) || change.damaged.has(symbol.file)) return false;
    // One that calls its base's shows that there is one.
    const hasDefault = tokens.includes("super") || tokens.includes("base") || OF_EVERY_OBJECT.test(symbol.name);
    return symbol.kind === "method" && isMarkedOverride(old) && !hasDefault;
  });
  if (dropped.length === 0) return undefined;
  return { findings: async (head) => (await Promise.all(dropped.map((old) => lackOf(old, change, head)))).flat() };
};

const OF_EVERY_OBJECT = /^(toString|equals|(get)?hashCode|clone|finalize)$/i;

async function lackOf(old: Declaration, change: Change, head: Project): Promise<Finding[]> {
  const { symbol } = old;
  const type = typeOfMember(head, symbol);
  if (!type || type.file !== symbol.file) return [];
  const lineage = [type, ...relativesOf(head, await head.graph("code"), type, "above")];
  const isInLineage = (id?: string) => lineage.some((each) => each.id === id);
  if (head.symbolsNamed(symbol.name).some((each) => isInLineage(typeOfMember(head, each)?.id))) return [];
  const { declarations } = await change.sources.in(head, type.file);
  const { bases = [], modifiers = [] } = declarations.get(type.id)?.syntax ?? {};
  const oldBases = change.before.get(type.id)?.syntax?.bases;
  const isUnseen = (base: string) => !lineage.some(({ name }) => name === lastName(base));
  // A block that implements a trait is no symbol, so its head is among the file's own tokens.
  const trait = lastName(symbol.variant?.split("<")[0] ?? "");
  const mentionsIn = (file?: Declaration) => file?.tokens.filter((token) => token === trait).length;
  const isStillBound = symbol.variant
    ? isUnseen(trait) && mentionsIn(declarations.get(type.file)) === mentionsIn(change.before.get(type.file))
    : bases.some(isUnseen) && `${bases}` === `${oldBases}` && !modifiers.includes("abstract");
  const message = "is gone, and a library's base of these types may require it";
  return isStillBound ? [{ kind: "member", certain: false, symbol, message, sites: [type] }] : [];
}
