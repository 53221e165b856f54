/** Has the resolver read the files around a move before and after it. Every name must be bound as it was. */
import { qualifiedName } from "../../../index/parse/stable-ids.ts";
import type { Problem } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import { importersOf } from "./loading.ts";
import { refuse } from "./refuse.ts";

interface Scope {
  name: string;
  /** The source and the destination, which count as one file. */
  pair: string[];
  watched: string[];
}

export interface Bindings {
  isDeclared: boolean;
  /** The files that use the symbol, with how often. */
  users: Map<string, number>;
  /** The top-level symbols that each watched file uses, apart from its imports. */
  used: Map<string, Set<string>>;
  importersOfDestination: string[];
  /** Syntax errors and broken imports. */
  problems: Map<string, Problem[]>;
}

/** `holder` is the file that has the symbol in this version. */
export async function bindingsOf(
  project: Project,
  { name, holder, pair, watched }: Scope & { holder: string },
): Promise<Bindings> {
  const graph = await project.graph("code");
  const present = watched.filter((path) => project.files.has(path));
  const tops = project.symbolsIn(holder).filter((symbol) => symbol.name === name && symbol.parent === holder);
  const pooled = (file: string) => (pair.includes(file) ? pair.join(" or ") : file);
  const sites = tops.flatMap(({ id }) => graph.sitesOf(id)).filter(({ certain }) => certain);
  const usedIn = (path: string) =>
    [path, ...project.symbolsIn(path).map(({ id }) => id)]
      .flatMap((id) => graph.boundFrom(id))
      .flatMap(({ certain, relation, target }) => (certain && relation !== "imports" && project.symbol(target)) || [])
      .filter(({ parent, file }) => parent === file)
      .map((target) => `${qualifiedName(target)} of ${pooled(target.file)}`);
  const broken = await project.brokenImports(present);
  return {
    isDeclared: tops.length > 0,
    users: new Map([...Map.groupBy(sites, ({ file }) => pooled(file))].map(([file, inFile]) => [file, inFile.length])),
    used: new Map([...Map.groupBy(present, pooled)].map(([key, paths]) => [key, new Set(paths.flatMap(usedIn))])),
    importersOfDestination: importersOf(graph, pair[1] as string),
    problems: new Map(
      present.map((path) => [path, [...(broken.get(path) ?? []), ...(project.files.get(path)?.syntaxErrors ?? [])]]),
    ),
  };
}

export function checkBindings({ name, pair, watched }: Scope, before: Bindings, after: Bindings): void {
  for (const [path, problems] of after.problems) {
    if (problems.length <= (before.problems.get(path)?.length ?? 0)) continue;
    throw refuse(
      `The move would break ${path} (${problems.at(-1)?.message}). Leave update_references false, or use ordinary edits.`,
    );
  }
  if (!after.isDeclared)
    throw refuse("dest_file is left out of the index, so the move cannot be checked. Give another.");
  const misled = after.importersOfDestination.find((path) => !watched.includes(path));
  if (misled)
    throw refuse(`An import in ${misled} would find ${pair[1]} in place of its module. Give another dest_file.`);
  const [lost] = [...before.users].find(([file, count]) => (after.users.get(file) ?? 0) < count) ?? [];
  if (lost) {
    throw refuse(
      `${lost} would no longer reach ${name} everywhere. Import it by name there first, or leave update_references false.`,
    );
  }
  for (const [file, used] of before.used) {
    const now = after.used.get(file) ?? new Set();
    const [missed] = used.difference(now);
    const [gained] = now.difference(used);
    if (missed || gained) {
      const change = missed ? `no longer reach ${missed}` : `reach ${gained} in place of a namesake`;
      throw refuse(`${file} would ${change}. Rename one of the two first, or move ${name} with ordinary edits.`);
    }
  }
}
