/** Members that say they override something, and no longer do. */
import { type CodeSymbol, isMember } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import { relativesOf } from "../../graph/lineage.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";
import { type Declaration, isMarkedOverride } from "../declarations.ts";
import { typeOfMember } from "../members.ts";
import { lastName } from "../uses.ts";

const demandOf = (each?: Declaration) => each && `${each.symbol.name} ${each.headers[0]?.parameters.length}`;
const placeOf = ({ file, line }: CodeSymbol) => [{ file, line }];

export const orphanedOverrides: Finder = (change) => {
  const { before, successors, damaged } = change;
  const altered = [...before.values()].filter(
    (old) => isMember(old.symbol) && !damaged.has(old.symbol.file) && demandOf(old) !== demandOf(successors.get(old)),
  );
  if (altered.length === 0) return undefined;
  return {
    async findings(head) {
      const graph = await head.graph("code");
      const findings: Finding[] = [];
      for (const old of altered) {
        findings.push(...(await leftBelow(old, change, head, graph)));
        const now = successors.get(old);
        if (!now || !isMarkedOverride(old) || !isMarkedOverride(now) || graph.overrides(now.symbol.id).length > 0)
          continue;
        const message = "overrides something, and has another name or other parameters now";
        findings.push({ kind: "member", certain: false, symbol: now.symbol, message, sites: placeOf(now.symbol) });
      }
      return findings;
    },
  };
};

async function leftBelow(old: Declaration, change: Change, head: Project, graph: Graph): Promise<Finding[]> {
  const type = old.parent && change.successors.get(old.parent)?.symbol;
  if (!type || type.kind === "file") return [];
  const below = new Set(relativesOf(head, graph, type, "below").map(({ id }) => id));
  const findings: Finding[] = [];
  for (const member of below.size > 0 ? head.symbolsNamed(old.symbol.name) : []) {
    const owner = isMember(member) ? typeOfMember(head, member) : undefined;
    if (!owner || !below.has(owner.id) || graph.overrides(member.id).length > 0) continue;
    const declaration = await change.sources.declarationOf(head, member);
    const isOfOther = member.variant !== undefined && !member.variant.includes(type.name);
    if (!declaration || !isMarkedOverride(declaration) || isOfOther || demandOf(declaration) !== demandOf(old))
      continue;
    // A library's base may have it too.
    const lineage = [owner, ...relativesOf(head, graph, owner, "above")];
    const declared = await Promise.all(lineage.map((each) => change.sources.declarationOf(head, each)));
    const bases = declared.flatMap((each) => each?.syntax?.bases ?? []).map(lastName);
    const isClosed = bases.every((base) => lineage.some(({ name }) => name === base));
    if (isMarkedOverride(old) && !isClosed) continue;
    const certain = isClosed && member.kind === "method" && old.symbol.kind === "method" && !isMarkedOverride(old);
    const message = "is gone in that form, and these still override it";
    findings.push({ kind: "member", certain, symbol: old.symbol, message, sites: placeOf(member) });
  }
  return findings;
}
