import { qualifiedName } from "../../../index/parse/stable-ids.ts";
import type { ModuleOutline, ModuleSyntax } from "../../../languages/api/module-syntax.ts";
import type { Problem } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import { refuse } from "./refuse.ts";

/** What a move must leave as it is. The two files of the move count as one. */
export interface MoveState {
  isDeclared: boolean;
  /** The files that use the symbol, with how often. */
  users: Map<string, number>;
  /** What its code uses. */
  used: Set<string>;
  brokenImports: Map<string, Problem[]>;
}

export const importersOf = (graph: Graph, path: string): string[] =>
  graph.boundTo(path).flatMap(({ relation, source }) => (relation === "imports" ? source : []));

export async function stateOf(
  project: Project,
  { name, home, pair, watched }: { name: string; home: string; pair: string[]; watched: string[] },
): Promise<MoveState> {
  const graph = await project.graph();
  const symbols = project.symbolsIn(home);
  const tops = symbols.filter((symbol) => symbol.name === name && symbol.parent === home);
  const parts = symbols.filter((symbol) => tops.some(({ start, end }) => start <= symbol.start && symbol.end <= end));
  const pooled = (file: string) => (pair.includes(file) ? pair.join(" or ") : file);
  const sites = tops.flatMap(({ id }) => graph.sitesOf(id)).filter(({ certain }) => certain);
  const targets = parts
    .flatMap(({ id }) => graph.boundFrom(id))
    .flatMap(({ certain, target }) => (certain && project.symbol(target)) || []);
  return {
    isDeclared: tops.length > 0,
    users: new Map([...Map.groupBy(sites, ({ file }) => pooled(file))].map(([file, inFile]) => [file, inFile.length])),
    used: new Set(
      targets
        .filter(({ parent, file }) => parent === file)
        .map((target) => `${qualifiedName(target)} of ${pooled(target.file)}`),
    ),
    brokenImports: await project.brokenImports(watched.filter((path) => project.files.has(path))),
  };
}

interface Moved {
  name: string;
  before: MoveState;
  after: MoveState;
  /** As it is after the move. */
  project: Project;
  syntax: ModuleSyntax;
  newImports: { from: string; to: string }[];
}

export async function checkMove({ name, before, after, project, syntax, newImports }: Moved): Promise<void> {
  if (!after.isDeclared)
    throw refuse("dest_file is left out of the index, so the move cannot be checked. Give another.");
  const graph = await project.graph();
  const loadedBy = loadedFiles(project, syntax);
  for (const { from, to } of newImports) {
    const cycle = loadedBy(from).includes(to) && importPath(graph, loadedBy, to, from);
    if (cycle)
      throw refuse(
        `The move needs an import that closes a cycle: ${[from, ...cycle].join(" → ")}. Move what ${name} uses first, or choose another dest_file.`,
      );
  }
  const [lost] = [...before.users].find(([file, count]) => (after.users.get(file) ?? 0) < count) ?? [];
  if (lost) {
    throw refuse(
      `${lost} reaches ${name} in a way that cannot be rewritten, such as through the module as a whole. Import it by name there first, or leave update_references false.`,
    );
  }
  const missed = [...before.used].find((target) => !after.used.has(target));
  if (missed) throw refuse(`${name} would no longer reach ${missed}. Move it with ordinary edits.`);
  for (const [path, problems] of after.brokenImports) {
    if (problems.length <= (before.brokenImports.get(path)?.length ?? 0)) continue;
    throw refuse(
      `The move would break an import in ${path} (${problems.at(-1)?.message}). Leave update_references false, or use ordinary edits.`,
    );
  }
}

/** Gives the files that a file loads. An import of nothing but types loads none, whether or not it says so. */
function loadedFiles(project: Project, syntax: ModuleSyntax): (path: string) => string[] {
  const outlines = new Map<string, ModuleOutline>();
  function outlineOf(path: string): ModuleOutline {
    const outline = outlines.get(path) ?? syntax.read(path, project.read(path));
    outlines.set(path, outline);
    return outline;
  }
  function isType(path: string, name = ""): boolean {
    const declarations = outlineOf(path).statements.filter(({ declares }) => declares.includes(name));
    return declarations.length > 0 && declarations.every((each) => each.isType);
  }
  return (path) =>
    outlineOf(path).imports.flatMap(({ target, isDeferred, items }) => {
      if (isDeferred) return [];
      if (items.length === 0) return target ?? [];
      return items.flatMap(
        (item) => item.submodule ?? (!target || item.isType || isType(target, item.imported) ? [] : target),
      );
    });
}

/** The files through which loading `start` loads `goal`. */
function importPath(
  graph: Graph,
  loadedBy: (path: string) => string[],
  start: string,
  goal: string,
): string[] | undefined {
  // The graph does not say which imports run, so it only narrows down the files to read.
  const leading = new Set([goal]);
  for (const path of leading) for (const importer of importersOf(graph, path)) leading.add(importer);
  const routes = new Map(leading.has(start) ? [[start, [start]]] : []);
  for (const [path, route] of routes) {
    if (path === goal) return route;
    for (const target of loadedBy(path))
      if (leading.has(target) && !routes.has(target)) routes.set(target, [...route, target]);
  }
  return undefined;
}
