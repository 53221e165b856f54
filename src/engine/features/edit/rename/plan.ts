import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { LineMap } from "../../../base/line-map.ts";
import type { RenamePlan } from "../../../languages/api/language.ts";
import type { Mention, Naming } from "../../../languages/api/naming.ts";
import { languageNamed, loadLanguage } from "../../../languages/registry.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import { changeOfMeaning, type Renaming, type SharedPlan } from "./change-of-meaning.ts";
import { constructs, Family, isMember } from "./family.ts";
import { mayOverrideOutside, objectionToName, tieToOutside } from "./obstacles.ts";
import { otherCasings, otherSpellings } from "./other-spellings.ts";
import { type Survey, surveyOf } from "./survey.ts";
import { type Verdict, verdictOn } from "./verdict.ts";

type Possible = RenamePlan["possible"];

/** Nothing if the symbol's language cannot rename. Without `newName` it only finds the places. */
export async function planRename(
  project: Project,
  asked: CodeSymbol,
  newName?: string,
): Promise<RenamePlan | undefined> {
  const { naming } = await loadLanguage(languageNamed(project.files.get(asked.file)?.language ?? ""));
  // Which lines change hardly depends on the new name, so any free one serves to find them.
  const name = newName ?? `${asked.name}_renamed`;
  if (!naming) return project.planRename(asked, name);

  const graph = await project.graph();
  const survey = await surveyOf(project, asked.file, asked.name);
  const declarationOf = (id?: string) => survey.declarations.find(({ symbol }) => symbol.id === id);
  const own = declarationOf(asked.id);
  const first = own && constructs(own, naming) ? declarationOf(own.owner?.id) : own;
  if (!first) {
    const refusal = `"${asked.name}" is not a name that can be changed. Rename a named declaration instead.`;
    return { refusal, edits: [], possible: [] };
  }
  const { symbol } = first;
  const family = new Family(project, graph, naming, survey, first);
  const { edits, possible } = sitesIn(survey, family, symbol, name);
  const unsure = mayOverrideOutside(family, naming);
  const additions = family.members.filter(({ extendsOutside }) => extendsOutside).map((member) => member.symbol);
  const others = family.members.filter((member) => member !== first && !constructs(member, naming));
  const plan = {
    edits,
    possible: [
      ...possible,
      ...unsure.map((member) => member.symbol),
      ...additions,
      ...indirectUses(project, graph, family),
      ...unnamedInterfaces(survey, family, naming),
      ...otherSpellings(project, symbol, naming),
    ],
    moves: movesOf(symbol, name, naming),
    together: others.map((member) => member.symbol.id),
    cautions: [
      ...unsure.map(
        ({ symbol, outsideBases }) =>
          `${symbol.id} may override a member of ${outsideBases.filter(Boolean).join(" or ")}, which is outside the project.`,
      ),
      ...additions.map(
        ({ id }) =>
          `${id} extends a type from outside the project. If that has a "${symbol.name}" too, the calls mean that one.`,
      ),
    ],
  };
  if (newName === undefined) return plan;

  const paths = [...new Set(edits.map(({ file }) => file))];
  const namings = [naming, ...survey.files.filter(({ path }) => paths.includes(path)).map((file) => file.naming)];
  const taken = [...plan.moves.values()].find((path) => existsSync(join(project.root, path)));
  const refusal =
    objectionToName(symbol, newName, namings, paths) ??
    tieToOutside(family, naming, survey) ??
    (taken && `The file would have to become ${taken}, which exists. Choose another name.`) ??
    (await collision(project, plan, family, newName, otherCasings(project, symbol, newName, naming)));
  return { ...plan, refusal };
}

async function collision(project: Project, plan: SharedPlan, family: Family, newName: string, casings: string[]) {
  const unspelled = family.members.find(
    ({ symbol }) => !plan.edits.some(({ file, isDeclaration }) => isDeclaration && file === symbol.file),
  );
  if (unspelled) return `The declaration of ${unspelled.symbol.id} does not spell its name. Rename it by hand.`;
  const namesakes = await surveyOf(project, plan.edits[0]?.file ?? "", newName);
  const rivals = [...namesakes.declarations];
  for (const casing of casings) {
    const { declarations } = await surveyOf(project, plan.edits[0]?.file ?? "", casing);
    rivals.push(...declarations.filter(({ symbol }) => !family.includes({ kind: "symbol", id: symbol.id })));
  }
  const clash = family.clashAmong(rivals)?.symbol;
  if (clash) return `"${newName}" would collide with ${clash.id} at ${clash.file}:${clash.line}. Choose another name.`;
  return changeOfMeaning(project, plan, newName, namesakes);
}

function sitesIn(
  survey: Survey,
  family: Family,
  symbol: CodeSymbol,
  newName: string,
): { edits: Renaming[]; possible: Possible } {
  const [edits, possible]: [Renaming[], Possible] = [[], []];
  for (const file of survey.files) {
    const lines = new LineMap(file.text);
    for (const mention of file.mentions) {
      const verdict = verdictOn(mention, file, family, symbol);
      const site = { file: file.path, line: lines.lineAt(mention.start) };
      if (verdict === "possible") possible.push(site);
      else if (verdict !== "unrelated")
        edits.push({ ...site, ...rewriting(mention, verdict, file.text, symbol.name, newName) });
    }
  }
  for (const { path, text, offsets } of survey.unwritable) {
    const lines = new LineMap(text);
    for (const offset of offsets) possible.push({ file: path, line: lines.lineAt(offset) });
  }
  return { edits, possible };
}

/** In `Point { x }` one word is a field and a variable, so both are written out. */
function rewriting(
  { start, shorthand, place }: Mention,
  verdict: Verdict,
  text: string,
  name: string,
  newName: string,
) {
  const end = start + name.length;
  const roles = { isDeclaration: place === "declaration", isUse: place === "use" };
  if (!shorthand) return { ...roles, start, end, text: newName, nameOffset: 0 };
  if (verdict === "variable") return { ...roles, start, end, text: `${name}: ${newName}`, nameOffset: name.length + 2 };
  return {
    ...roles,
    start: shorthand.start,
    end,
    text: `${newName}: ${text.slice(shorthand.start, end)}`,
    nameOffset: 0,
  };
}

/** Uses that the graph has and the survey lacks: a name made from a member's, such as its getter's, or a data file's. */
function indirectUses(project: Project, graph: Graph, family: Family): Possible {
  const sites = family.members.flatMap(({ symbol }) => graph.sitesOf(symbol.id).map((site) => ({ ...site, symbol })));
  return [...Map.groupBy(sites, ({ file }) => file)].flatMap(([file, inFile]) => {
    if (languageNamed(project.files.get(file)?.language ?? "").tier !== "resolved") return inFile;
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

/** Where types implement interfaces without saying so, nothing ties them to an interface that has no name. */
function unnamedInterfaces({ declarations }: Survey, family: Family, { sharedMembers }: Naming): Possible {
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
