/** Plans a rename in any language that has rules for names: what changes, what is in doubt, and what forbids it. */

import { join, posix } from "node:path";
import { offsetsOfWord } from "../../../base/words.ts";
import { isThere } from "../../../index/scan/looked-at.ts";
import type { Naming } from "../../../languages/api/naming.ts";
import { languageNamed, loadLanguage } from "../../../languages/registry.ts";
import { type CodeSymbol, isMember } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import { withBoundNames } from "./bound-names.ts";
import { changeOfMeaning } from "./change-of-meaning.ts";
import { constructs, Family } from "./family.ts";
import type { Possible, RenamePlan } from "./model.ts";
import { objectionToName, tieToOutside } from "./obstacles.ts";
import { otherCasings, otherSpellings } from "./other-spellings.ts";
import { possibleFromOutside } from "./outside.ts";
import { sitesIn } from "./sites.ts";
import { type Survey, surveyOf } from "./survey.ts";

/** Nothing if the symbol's language cannot rename. Without `newName` it only finds the places. */
export async function planRename(
  project: Project,
  asked: CodeSymbol,
  newName?: string,
): Promise<RenamePlan | undefined> {
  const { naming } = await loadLanguage(languageNamed(project.files.get(asked.file)?.language ?? ""));
  if (!naming) return undefined;
  // Which lines change hardly depends on the new name, so any free one serves to find them.
  const name = newName ?? `${asked.name}_renamed`;

  const graph = await project.graph("code");
  const survey = await surveyOf(project, asked.file, asked.name);
  const declarationOf = (id?: string) => survey.declarations.find(({ symbol }) => symbol.id === id);
  const own = declarationOf(asked.id);
  const first = own && constructs(own, naming) ? declarationOf(own.owner?.id) : own;
  if (!first) {
    const refusal =
      naming.objection?.(asked, name, []) ??
      `"${asked.name}" is not a name that can be changed. Rename a named declaration instead.`;
    return { refusal, edits: [], possible: [], moves: new Map(), together: [] };
  }
  const { symbol } = first;
  const family = new Family(project, graph, naming, survey, first);
  const sites = sitesIn(survey, family, symbol, name);
  const others = family.members.filter((member) => member !== first && !constructs(member, naming));
  const plan = {
    ...sites,
    possible: [
      ...(await possibleFromOutside(project, family, naming, newName)),
      ...sites.possible,
      ...indirectUses(project, graph, family),
      ...(await namedInOtherFiles(project, family)),
      ...unnamedInterfaces(survey, family, naming),
      ...otherSpellings(project, symbol, naming),
    ],
    moves: movesOf(symbol, name, naming),
    together: others.map((member) => member.symbol.id),
  };
  if (newName === undefined) return withBoundNames(project, plan, symbol, name);

  const paths = new Set(plan.edits.map(({ file }) => file));
  const edited = survey.files.filter(({ path }) => paths.has(path));
  const taken = [...plan.moves.values()].find((path) => isThere(join(project.root, path)));
  const unspelled = family.members.find(
    (member) => !plan.edits.some(({ file, isDeclaration }) => isDeclaration && file === member.symbol.file),
  );
  const objection =
    objectionToName(symbol, newName, [...new Set([naming, ...edited.map((file) => file.naming)])], [...paths]) ??
    tieToOutside(family, naming, survey) ??
    edited.find(({ blindSpot }) => blindSpot)?.blindSpot ??
    (taken && `The file would have to become ${taken}, which exists. Choose another name.`) ??
    (unspelled && `The declaration of ${unspelled.symbol.id} does not spell its name. Rename it by hand.`);
  if (objection) return { ...plan, refusal: objection };

  const namesakes = await surveyOf(project, symbol.file, newName);
  const rivals = [namesakes];
  for (const casing of otherCasings(project, symbol, newName, naming))
    rivals.push(await surveyOf(project, symbol.file, casing));
  const clash = collision(family, survey, rivals, newName);
  if (clash) return { ...plan, refusal: clash };
  const { refusal, lost } = await changeOfMeaning(project, plan, newName, namesakes);
  return withBoundNames(project, { ...plan, refusal, possible: [...plan.possible, ...lost] }, symbol, newName);
}

/** `rivals` are where the new name stands today, in each of its spellings. */
function collision(family: Family, survey: Survey, rivals: Survey[], newName: string): string | undefined {
  const others = rivals
    .flatMap(({ declarations }) => declarations)
    .filter(({ symbol }) => !family.includes({ kind: "symbol", id: symbol.id }));
  const clash = family.clashAmong(others)?.symbol;
  if (clash) return `"${newName}" would collide with ${clash.id} at ${clash.file}:${clash.line}. Choose another name.`;
  const [module] =
    [...survey.exports].find(
      ([path, meanings]) => rivals[0]?.exports.has(path) && meanings.some((meaning) => family.includes(meaning)),
    ) ?? [];
  return module && `"${newName}" would collide: ${module} already exports that name. Choose another name.`;
}

/** Uses that the graph has and the survey lacks: a name made from a member's, such as its getter's, or a data file's. */
function indirectUses(project: Project, graph: Graph, family: Family): Possible[] {
  const sites = family.members.flatMap(({ symbol }) => graph.sitesOf(symbol.id).map((site) => ({ ...site, symbol })));
  return [...Map.groupBy(sites, ({ file }) => file)].flatMap(([file, inFile]) => {
    if (!isResolved(project, file)) return inFile;
    const lines = project.read(file).split("\n");
    return inFile.filter(({ line, column, symbol }) => {
      const word = /^\p{ID_Continue}+/u.exec(lines[line - 1]?.slice(column - 1) ?? "")?.[0] ?? "";
      const stem = (name: string) => name.replace(/^(get|set|is|with)(?=\p{Lu})/u, "").toLowerCase();
      return (
        isMember(symbol) &&
        word !== symbol.name &&
        stem(word) === stem(symbol.name) &&
        word.length !== symbol.name.length
      );
    });
  });
}

/** A template may reach it through a URL or a job. That matters only where it is called after the symbol. */
async function namedInOtherFiles(project: Project, family: Family): Promise<Possible[]> {
  const graph = await project.graph();
  return family.members.flatMap(({ symbol: { id, name } }) =>
    [...Map.groupBy(graph.sitesOf(id), ({ file }) => file)].flatMap(([file, sites]) => {
      if (isResolved(project, file)) return [];
      const lines = project.read(file).split("\n");
      return sites.filter(({ line }) => offsetsOfWord(lines[line - 1] ?? "", name).length > 0);
    }),
  );
}

const isResolved = (project: Project, file: string): boolean =>
  languageNamed(project.files.get(file)?.language ?? "").tier === "resolved";

/** Where types implement interfaces without saying so, nothing ties them to an interface that has no name. */
function unnamedInterfaces({ declarations }: Survey, family: Family, { sharedMembers }: Naming): Possible[] {
  if (sharedMembers !== "interface methods" || family.members[0]?.symbol.kind !== "method") return [];
  const isUnnamed = ({ symbol, owner }: Survey["declarations"][number]) => symbol.kind === "method" && !owner;
  const others = declarations.filter((declaration) => !family.members.includes(declaration));
  return others.filter((other) => isUnnamed(other) || family.members.some(isUnnamed)).map(({ symbol }) => symbol);
}

function movesOf({ name, file, parent, kind }: CodeSymbol, newName: string, naming: Naming): Map<string, string> {
  const { dir, name: stem, ext } = posix.parse(file);
  const isTied = naming.namesFileAfterType && parent === file && stem === name && kind !== "method" && kind !== "field";
  return new Map(isTied ? [[file, posix.join(dir, newName + ext)]] : []);
}
