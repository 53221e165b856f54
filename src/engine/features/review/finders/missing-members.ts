/** Types that lack a member which their interface or abstract class requires, and did not before. */

import { type CodeSymbol, isMember } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import { relativesOf } from "../../graph/lineage.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";
import type { Declaration } from "../declarations.ts";
import { type Gap, isRequired, Members, typeOfMember } from "../members.ts";
import { checksOf } from "../uses.ts";

const TYPE_KINDS = /^(class|interface|enum|type)$/;

export const missingMembers: Finder = async (change, head) => {
  const touched = touchedTypes(change, head);
  if (touched.length === 0) return undefined;
  const graph = await head.graph("code");
  const members = new Members(head, graph, change.sources);
  const gaps: Gap[] = [];
  const types = touched.flatMap((type) => [type, ...relativesOf(head, graph, type, "below")]);
  for (const type of new Map(types.map((each) => [each.id, each])).values()) gaps.push(...(await members.gapsOf(type)));
  const implicit: CodeSymbol[] = [];
  for (const type of touched) if ((await checksOf(type.file)).implementsImplicitly) implicit.push(type);
  if (gaps.length + implicit.length === 0) return undefined;

  const oldGaps = new Set<string>();
  /** A type that implemented an interface without saying so has simply stopped, so only the old version ties the two. */
  const oldTies: [typeId: string, interfaceId: string][] = [];
  return {
    async inBase(base) {
      const oldGraph = await base.graph("code");
      const oldMembers = new Members(base, oldGraph, change.sources);
      const formerOf = (id: string) => {
        const now = change.after.get(id);
        return base.symbol((now && change.predecessors.get(now)?.symbol.id) ?? id);
      };
      for (const id of new Set(gaps.map(({ type }) => type.id))) {
        const type = formerOf(id);
        for (const { member } of type ? await oldMembers.gapsOf(type) : []) oldGaps.add(`${id} ${member.name}`);
      }
      for (const { id, kind } of implicit) {
        const type = formerOf(id);
        for (const other of type ? relativesOf(base, oldGraph, type, kind === "interface" ? "below" : "above") : [])
          oldTies.push(kind === "interface" ? [other.id, id] : [id, other.id]);
      }
    },
    async findings() {
      for (const [type, wanted] of oldTies.map((ids) => ids.map((id) => head.symbol(id)))) {
        if (!type || wanted?.kind !== "interface") continue;
        for (const gap of await members.gapsOf(type, wanted))
          gaps.push({ ...gap, certain: gap.certain && isUsedAs(type, wanted, head, graph) });
      }
      const isTold = ({ type, member }: Gap) =>
        !oldGaps.has(`${type.id} ${member.name}`) && !change.damaged.has(type.file) && !change.damaged.has(member.file);
      return gaps.filter(isTold).map(({ type, member, certain }): Finding => {
        const sites = [{ file: type.file, line: type.line }];
        return { kind: "member", certain, symbol: member, message: "is required, and these types lack it", sites };
      });
    },
  };
};

/** The types that are new, have other bases, or have gained, lost or reshaped a member. */
function touchedTypes({ before, after, predecessors, successors }: Change, head: Project): CodeSymbol[] {
  const demandOf = (each?: Declaration) =>
    each && `${each.symbol.name} ${each.headers[0]?.parameters.length} ${isRequired(each)}`;
  const types: (CodeSymbol | undefined)[] = [];
  for (const now of after.values()) {
    const old = predecessors.get(now);
    if (`${old?.syntax?.bases}` !== `${now.syntax?.bases}`) types.push(now.symbol);
    if (isMember(now.symbol) && demandOf(old) !== demandOf(now)) types.push(typeOfMember(head, now.symbol));
  }
  for (const old of before.values()) {
    if (!isMember(old.symbol) || successors.get(old)?.symbol.id === old.symbol.id) continue;
    const parent = (old.parent && successors.get(old.parent)?.symbol.id) ?? old.symbol.parent;
    types.push(typeOfMember(head, { ...old.symbol, parent }));
  }
  return [...new Map(types.flatMap((type) => (type && TYPE_KINDS.test(type.kind) ? [[type.id, type]] : []))).values()];
}

/** Whether some code names both, or nothing implements the interface any more. Otherwise they may have matched by chance. */
function isUsedAs(type: CodeSymbol, wanted: CodeSymbol, project: Project, graph: Graph): boolean {
  const usersOf = ({ id }: CodeSymbol) =>
    graph.boundTo(id).flatMap(({ relation, source }) => (relation === "inherits" ? [] : source));
  const users = new Set(usersOf(wanted));
  const isOrphaned =
    users.size > 0 && relativesOf(project, graph, wanted, "below").every(({ kind }) => kind === "interface");
  return isOrphaned || usersOf(type).some((id) => users.has(id) && project.symbol(id)?.kind !== "method");
}
