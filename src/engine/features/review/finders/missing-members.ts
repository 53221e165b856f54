/** Types that lack a member which their interface or abstract class requires, and did not before. */
import { posix } from "node:path";
import { qualifiedName } from "../../../index/parse/stable-ids.ts";
import type { Checks } from "../../../languages/api/uses.ts";
import { type CodeSymbol, isMember } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import { relativesOf } from "../../graph/lineage.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";
import { isRequired, type Member, Members } from "../members.ts";
import { checksOf } from "../uses.ts";

interface Gap {
  type: CodeSymbol;
  member: CodeSymbol;
  certain: boolean;
}

export const missingMembers: Finder = async (change, head) => {
  const touched = touchedTypes(change, head);
  if (touched.length === 0) return undefined;
  const graph = await head.graph("code");
  const types = new Map(
    touched.flatMap((type) => [type, ...relativesOf(head, graph, type, "below")]).map((type) => [type.id, type]),
  );
  const members = new Members(head);
  const gaps: Gap[] = [];
  for (const type of types.values())
    gaps.push(...(await gapsOf(type, relativesOf(head, graph, type, "above"), head, graph, members)));
  const implicit: CodeSymbol[] = [];
  for (const type of touched) if ((await checksOf(type.file)).implementsImplicitly) implicit.push(type);
  if (gaps.length + implicit.length === 0) return undefined;

  const formerId = (id: string) => {
    const now = change.after.get(id);
    return (now && change.predecessors.get(now)?.symbol.id) ?? id;
  };
  const oldGaps = new Set<string>();
  /** A type that implements an interface without saying so has simply stopped. */
  const oldPairs: { typeId: string; interfaceId: string }[] = [];
  return {
    async inBase(base) {
      const oldGraph = await base.graph("code");
      const oldMembers = new Members(base);
      for (const id of new Set(gaps.map(({ type }) => type.id))) {
        const type = base.symbol(formerId(id));
        const found = type
          ? await gapsOf(type, relativesOf(base, oldGraph, type, "above"), base, oldGraph, oldMembers)
          : [];
        for (const { member } of found) oldGaps.add(`${id} ${member.name}`);
      }
      for (const { id, kind } of implicit) {
        const type = base.symbol(formerId(id));
        const side = kind === "interface" ? "below" : "above";
        for (const other of type ? relativesOf(base, oldGraph, type, side) : []) {
          if (side === "below") oldPairs.push({ typeId: other.id, interfaceId: id });
          else if (other.kind === "interface") oldPairs.push({ typeId: id, interfaceId: other.id });
        }
      }
    },
    async findings() {
      for (const { typeId, interfaceId } of oldPairs) {
        const type = head.symbol(typeId);
        const wanted = head.symbol(interfaceId);
        if (!type || !wanted) continue;
        const above = [
          wanted,
          ...relativesOf(head, graph, wanted, "above"),
          ...relativesOf(head, graph, type, "above"),
        ];
        const isMeant = isUsedAs(type, wanted, head, graph);
        for (const gap of await gapsOf(type, above, head, graph, members))
          gaps.push({ ...gap, certain: gap.certain && isMeant });
      }
      return gaps
        .filter(
          ({ type, member }) =>
            !oldGaps.has(`${type.id} ${member.name}`) &&
            !change.damaged.has(type.file) &&
            !change.damaged.has(member.file),
        )
        .map(({ type, member, certain }): Finding => {
          const sites = [{ file: type.file, line: type.line }];
          return { kind: "member", certain, symbol: member, message: "is required, and these types lack it", sites };
        });
    },
  };
};

/** The types that are new, have other bases, or have gained, lost or reshaped a member. */
function touchedTypes({ before, after, predecessors, successors }: Change, head: Project): CodeSymbol[] {
  const arityOf = (each: Member) =>
    `${each.symbol.name} ${each.headers[0]?.parameters.length} ${isRequired(each, each.symbol)}`;
  const touched = new Map<string, CodeSymbol>();
  const add = (type?: CodeSymbol) =>
    type && /^(class|interface|enum|type)$/.test(type.kind) && touched.set(type.id, type);
  for (const now of after.values()) {
    const old = predecessors.get(now);
    if (`${old?.syntax?.bases}` !== `${now.syntax?.bases}`) add(now.symbol);
    if (isMember(now.symbol) && (!old || arityOf(old) !== arityOf(now)))
      add(typeOf(now.symbol, now.parent?.symbol, head));
  }
  for (const old of before.values()) {
    const holder = old.parent && (successors.get(old.parent) ?? old.parent);
    if (isMember(old.symbol) && !successors.has(old))
      add(typeOf(old.symbol, holder && head.symbol(holder.symbol.id), head));
  }
  return [...touched.values()];
}

/** A method may be declared apart from its type, elsewhere in the package. */
function typeOf(member: CodeSymbol, parent: CodeSymbol | undefined, project: Project): CodeSymbol | undefined {
  if (parent && parent.kind !== "file" && parent.kind !== "module") return parent;
  const named = project.symbolsNamed(qualifiedName(member).split(".").at(-2) ?? "").filter((each) => !isMember(each));
  return (
    named.find(({ file }) => file === member.file) ??
    named.find(({ file }) => posix.dirname(file) === posix.dirname(member.file))
  );
}

async function gapsOf(
  type: CodeSymbol,
  above: CodeSymbol[],
  project: Project,
  graph: Graph,
  members: Members,
): Promise<Gap[]> {
  const own = above.length > 0 && type.kind !== "interface" ? await members.read(type) : undefined;
  if (!own || own.syntax?.modifiers.some((word) => word === "abstract" || word === "sealed" || word === "declare"))
    return [];
  const checks = await checksOf(type.file);
  const lineage = [type, ...above];
  const held = await Promise.all(lineage.map((each) => members.of(each)));
  // Where no keyword says that a class is abstract, it is one until something makes it.
  const isMade = () => graph.boundTo(type.id).some(({ relation, certain }) => certain && relation === "calls");
  const isBase = graph.boundTo(type.id).some(({ relation }) => relation === "inherits");
  if (checks.isDynamic && !isMade() && (isBase || held[0]?.some((member) => isRequired(member, type)))) return [];

  const required = above.flatMap(
    (ancestor, at) => held[at + 1]?.filter((member) => isRequired(member, ancestor)) ?? [],
  );
  const lacking = required.filter(
    (member) => !isSupplied(member, lineage, required, project, graph, checks, held.flat()),
  );
  if (lacking.length === 0) return [];
  const known = new Set(lineage.map(({ name }) => name));
  const classes = await Promise.all(
    lineage.filter(({ kind }) => kind !== "interface").map((each) => members.read(each)),
  );
  const mayHaveMore = classes.some(
    (each) =>
      each?.syntax?.bases.some((base) => !known.has(base.split(/\W/).at(-1) ?? "") && !/^(abc\.)?ABC$/.test(base)) ||
      each?.syntax?.decorators.some(({ name }) => checks.addsMembers?.test(name)),
  );
  return lacking.flatMap(({ symbol: member }) => {
    // A parameter of its constructor, a field or a keyword such as `by` may supply it without being a symbol.
    const isSpelled =
      classes.some((each) => each?.spells(member.name)) &&
      !project.symbolsNamed(member.name).some(({ parent }) => parent === type.id);
    return isSpelled && member.kind === "field" ? [] : { type, member, certain: !mayHaveMore };
  });
}

function isSupplied(
  wanted: Member,
  lineage: CodeSymbol[],
  required: Member[],
  project: Project,
  graph: Graph,
  checks: Checks,
  all: Member[],
): boolean {
  const { id, name } = wanted.symbol;
  const countOf = ({ headers }: Member) => headers[0]?.parameters.filter(({ passed }) => passed !== "receiver").length;
  const inside = all.filter((each) => each.symbol.name === name && !required.includes(each));
  const fits = (each: Member) =>
    !checks.hasExactOverrides ||
    countOf(each) === undefined ||
    countOf(wanted) === undefined ||
    countOf(each) === countOf(wanted);
  if (inside.length > 0) return inside.some(fits);
  const ids = new Set(lineage.map((type) => type.id));
  return graph.boundTo(id).some(({ relation, source }) => {
    const supplier = relation === "overrides" ? project.symbol(source) : undefined;
    return (
      supplier &&
      !required.some(({ symbol }) => symbol.id === source) &&
      ids.has(typeOf(supplier, project.symbol(supplier.parent ?? ""), project)?.id ?? "")
    );
  });
}

/** Whether some code names both, or nothing implements the interface any more. Otherwise they may have matched by chance. */
function isUsedAs(type: CodeSymbol, wanted: CodeSymbol, project: Project, graph: Graph): boolean {
  const usersOf = (id: string) =>
    graph
      .boundTo(id)
      .filter(({ relation }) => relation !== "inherits")
      .map(({ source }) => source);
  const users = new Set(usersOf(wanted.id));
  const isOrphaned =
    users.size > 0 && relativesOf(project, graph, wanted, "below").every(({ kind }) => kind === "interface");
  return isOrphaned || usersOf(type.id).some((id) => users.has(id) && project.symbol(id)?.kind !== "method");
}
