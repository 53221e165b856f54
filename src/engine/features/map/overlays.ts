import { posix } from "node:path";
import { Refusal } from "../../base/refusal.ts";
import { Git } from "../../git/repository.ts";
import type { RouteTable } from "../../index/routes/route.ts";
import { routesOf } from "../../index/routes/routes.ts";
import type { Project } from "../../model/project.ts";
import { deadCode } from "../dead-code/dead-code.ts";
import { hotspots } from "../metrics/rankings.ts";
import { type Codebase, codebaseOf, type Within } from "../structure/codebase.ts";
import { importCycles } from "../structure/cycles.ts";
import { branchChange, marked } from "./branch-overlay.ts";
import { withinScope } from "./outline.ts";
import { type Findings, type Overlay, routeName } from "./page/data.ts";

const MAX_HOT_SPOTS = 30;

/** What can be switched on over the map. One that cannot be worked out says why, and the map is built all the same. */
export async function overlaysOf(project: Project, scope: string, signal: AbortSignal): Promise<Overlay[]> {
  async function overlay(id: string, title: string, find: () => Findings | Promise<Findings>): Promise<Overlay> {
    try {
      return { id, title, ...(await find()) };
    } catch (error) {
      if (!(error instanceof Refusal) || signal.aborted) throw error;
      return { id, title, about: [`Not worked out. ${error.message.replaceAll(project.root, ".")}`], lists: [] };
    }
  }
  const [base, within] = [await codebaseOf(project), withinScope(scope)];
  const table = await routesOf(project);
  return [
    ...(table.routes.length > 0 ? [await overlay("routes", "Routes", () => routeFindings(table, within))] : []),
    await overlay("branch", "Branch", () => branchChange(project, new Git(project.root, signal))),
    await overlay("cycles", "Cycles", () => cycleFindings(project, base, within)),
    await overlay("dead", "Dead code", () => deadFindings(project, base, within)),
    await overlay("hot", "Hot spots", () => hotFindings(project, base, within)),
  ];
}

const notJudgedLines = (languages: { language: string; files: number }[]): string[] =>
  languages.map(({ language, files }) => `Not judged: ${language} (files: ${files}).`);

function routeFindings({ routes, notes }: RouteTable, within: Within): Findings {
  const marks = routes
    .filter(({ handler, file }) => within(handler?.file ?? file))
    .map(({ method, path, handler, file, line }) => ({
      id: handler?.id ?? file,
      note: "",
      name: routeName({ method, path }),
      ...(handler ? {} : { lines: [line] }),
    }));
  return {
    about: ["Choose a route, or type a URL in the search, for its handler, clients and tests.", ...notes],
    lists: [{ title: "Routes", tone: "subject", marks }],
  };
}

function cycleFindings(project: Project, base: Codebase, within: Within): Findings {
  const { cycles, notJudged } = importCycles(project, base, within);
  const marks = cycles.map(({ cut, members }) => ({
    id: cut.from,
    note: `${members.length} ${members.length === 1 ? "file" : "files"}`,
    name: `${posix.basename(cut.from)} → ${posix.basename(cut.to)}`,
    lines: [cut.line],
    cycle: members,
  }));
  return {
    about: [
      `Cycles among imports that run while a file loads: ${cycles.length}. Each is named after its cheapest import to cut.`,
      ...notJudgedLines(notJudged),
    ],
    lists: [{ title: "Import cycles", tone: "fault", marks }],
  };
}

function deadFindings(project: Project, base: Codebase, within: Within): Findings {
  const { symbols, files, testOnly, notJudged, unknownApis, unsearched } = deadCode(project, base, { within });
  const unused = symbols.map(({ symbol }) => ({ id: symbol.id, note: symbol.kind }));
  return {
    about: [
      `Unused symbols: ${unused.length}. Entry points and a library's public symbols count as used.`,
      ...notJudgedLines(notJudged),
      ...unknownApis.map(
        (folder) =>
          `All exports of ${folder === "." ? "the root package" : folder} count as used, since its entry points were not found.`,
      ),
      ...(unsearched.length > 0 ? [`Files that were not searched, and may hold uses: ${unsearched.length}.`] : []),
    ],
    lists: [
      { title: "Unused", tone: "fault", marks: [...files.map((id) => ({ id, note: "whole file" })), ...unused] },
      { title: "Only tests use", tone: "warning", marks: marked(testOnly, "") },
    ],
  };
}

async function hotFindings(project: Project, base: Codebase, within: Within): Promise<Findings> {
  const ranking = await hotspots(project, base, within);
  const marks = ranking.slice(0, MAX_HOT_SPOTS).map(({ symbol, score }) => ({ id: symbol.id, note: `score ${score}` }));
  return {
    about: [`The first ${marks.length} of ${ranking.length}, by connections and recent commits to the file.`],
    lists: [{ title: "Hottest", tone: "warning", marks }],
  };
}
