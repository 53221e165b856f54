/** The places that a rename lists because code outside the project may go by the old name. */

import { LineMap } from "../../../base/line-map.ts";
import { encloses } from "../../../base/spans.ts";
import type { Declaration, Naming } from "../../../languages/api/naming.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import { loadOutsideReaders, type OutsideReader } from "../../structure/outside-readers.ts";
import { constructs, type Family } from "./family.ts";
import type { Possible } from "./model.ts";
import { surveyOf } from "./survey.ts";

const REASONS: Record<OutsideReader["through"], (names: string) => string> = {
  base: (names) => `${names}, from outside the project, may call or read it by this name.`,
  decorator: (names) => `The decorator or annotation ${names} may read this name.`,
  handler: (names) => `The handler ${names} uses its type, so requests and responses may carry this name.`,
  convention: (names) => `This name matters to ${names}.`,
  shape: () => "Nothing in the project uses it, so a library may call it by this name.",
};

export async function possibleFromOutside(
  project: Project,
  family: Family,
  naming: Naming,
  newName: string | undefined,
): Promise<Possible[]> {
  const members = family.members.filter((member) => !constructs(member, naming));
  const readers = await loadOutsideReaders(
    project,
    members.map(({ symbol }) => symbol.file),
  );
  const doubts = members.flatMap((member) => {
    const { symbol, extendsOutside } = member;
    const isExplained = ({ through, form }: OutsideReader) =>
      (through === "base" && family.isMarked(member)) ||
      (through === "shape" && family.isUsed) ||
      (newName !== undefined && form?.test(newName));
    const concerned = readers.of(symbol, member).filter((reader) => reader.byName && !isExplained(reader));
    const reasons = [...Map.groupBy(concerned, ({ through }) => through)].map(([through, group]) =>
      REASONS[through]([...new Set(group.map(({ name }) => name))].join(" or ")),
    );
    if (extendsOutside)
      reasons.push("It extends a type from outside the project, whose own member of this name would win.");
    return reasons.map((reason) => ({ file: symbol.file, line: symbol.line, reason }));
  });
  return [...doubts, ...(await handOvers(project, members, naming))];
}

/** Where an object that has the member is given to code that the project does not declare. */
async function handOvers(project: Project, members: Declaration[], naming: Naming): Promise<Possible[]> {
  const places = [...new Set(members.flatMap(({ handedTo = [] }) => handedTo))];
  const graph = await project.graph("code");
  for (const { symbol, owner } of naming.handedTo ? members : []) {
    if (!owner || owner.kind === "interface") continue;
    for (const { mention, path, lines } of await valuesOf(project, owner, naming)) {
      for (const { start, end, text: name, last } of naming.handedTo?.(mention, symbol) ?? []) {
        if (!isOwn(project, graph, last?.text ?? name, path, lines.lineAt(end)))
          places.push({ file: path, line: lines.lineAt(start), name });
      }
    }
  }
  return places.map(({ file, line, name }) => ({
    file,
    line,
    reason: `An object that has it is handed to ${name || "code of unknown type"}, which may go by this name.`,
  }));
}

/** The mentions of a type, and of the functions that return it. */
async function valuesOf(project: Project, type: CodeSymbol, naming: Naming) {
  const direct = await mentionsOf(project, type);
  const makers = direct.flatMap(({ mention, path }) => {
    const name = naming.returnedBy?.(mention);
    return name ? project.symbolsIn(path).filter((symbol) => symbol.name === name.text && encloses(symbol, name)) : [];
  });
  const all = [direct];
  for (const maker of new Set(makers)) all.push(await mentionsOf(project, maker));
  return all.flat();
}

async function mentionsOf(project: Project, { file, name, id }: CodeSymbol) {
  return (await surveyOf(project, file, name)).files.flatMap(({ path, text, mentions }) => {
    const lines = new LineMap(text);
    return mentions
      .filter(
        ({ place, meanings }) => place === "use" && meanings.some((each) => each.kind === "symbol" && each.id === id),
      )
      .map((mention) => ({ mention, path, lines }));
  });
}

const isOwn = (project: Project, graph: Graph, name: string, file: string, line: number): boolean =>
  project
    .symbolsNamed(name)
    .some(({ id }) => graph.sitesOf(id).some((site) => site.certain && site.file === file && site.line === line));
