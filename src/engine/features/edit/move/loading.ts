/** Which files run when a file is loaded, and what a move changes about that. */
import { cached } from "../../../base/cached.ts";
import { LineMap } from "../../../base/line-map.ts";
import type { ModuleOutline, ModuleSyntax } from "../../../languages/api/module-syntax.ts";
import type { Graph, Project } from "../../../model/project.ts";
import { actsOutside, dependsOnEnvironment } from "./initialisers.ts";
import type { MoveParts } from "./parts.ts";
import { refuse } from "./refuse.ts";

export interface Load {
  path: string;
  /** Only some compilers keep the import, since its class serves as a type alone. */
  isDoubtful: boolean;
  /** What it takes, if it names a package around its own file, which has begun to load by then. */
  fromOwnPackage?: string[];
}

type Steps = (path: string) => string[];

export const importersOf = (graph: Graph, path: string): string[] =>
  graph.boundTo(path).flatMap(({ relation, source }) => (relation === "imports" ? source : []));

/** What the imports of one file load, with the packages around each. An import of nothing but types loads nothing. */
export function loadsOf(project: Project, graph: Graph, syntax: ModuleSyntax, path: string): Load[] {
  if (!project.files.has(path)) return [];
  const lines = new LineMap(project.read(path));
  const imports = project.syntaxOf(path).imports.filter(({ runsAtLoad }) => runsAtLoad);
  const own = syntax.packagesAround(path);
  return graph.boundFrom(path).flatMap(({ relation, target, lines: written }) => {
    if (relation !== "imports" || !project.files.has(target)) return [];
    const isType = ({ name }: { name: string }) => {
      const namesakes = project.symbolsIn(target).filter((symbol) => symbol.name === name && symbol.parent === target);
      return namesakes.length > 0 && namesakes.every(({ kind }) => kind === "interface" || kind === "type");
    };
    const here = imports
      .filter(({ start, end }) => written.some((line) => lines.lineAt(start) <= line && line <= lines.lineAt(end)))
      .filter(({ names, isErasable }) => !isErasable || !names.every(isType));
    if (here.length === 0) return [];
    const taken = here.flatMap(({ names }) => names.map(({ name }) => name));
    const fromOwnPackage = own.includes(target)
      ? taken.filter((name) => !syntax.submoduleOf?.(target, name))
      : undefined;
    const isDoubtful = here.every(({ isErasable }) => isErasable);
    const packages = syntax.packagesAround(target).filter((each) => !own.includes(each) && each !== path);
    return [...packages, target].map((each) => ({ path: each, isDoubtful, fromOwnPackage }));
  });
}

/** Each file that the steps lead to, with the one before it. */
function reach(starts: string[], steps: Steps): Map<string, string | undefined> {
  const reached = new Map<string, string | undefined>(starts.map((start) => [start, undefined]));
  for (const path of reached.keys()) for (const next of steps(path)) if (!reached.has(next)) reached.set(next, path);
  return reached;
}

export class Loading {
  readonly #parts: MoveParts;
  readonly #loadsBefore: (path: string) => Load[];
  readonly #edited: Map<string, Load[]>;
  readonly #graph: Graph;
  readonly #project: Project;

  /** `project` is as before the move, and `edited` has what the changed files load after it. */
  constructor(project: Project, graph: Graph, parts: MoveParts, edited: Map<string, Load[]>) {
    const known = new Map<string, Load[]>();
    this.#parts = parts;
    this.#project = project;
    this.#graph = graph;
    this.#edited = edited;
    this.#loadsBefore = (path) => cached(known, path, () => loadsOf(project, graph, parts.syntax, path));
  }

  check(): void {
    this.#checkCycles();
    this.#checkEffects();
    this.#checkEnvironment();
  }

  #loadsAfter = (path: string): Load[] => this.#edited.get(path) ?? this.#loadsBefore(path);
  #before: Steps = (path) => this.#surely(path, this.#loadsBefore(path));
  #after: Steps = (path) => this.#surely(path, this.#loadsAfter(path));

  #surely(path: string, loads: Load[]): string[] {
    const sure = loads.flatMap((load) => (load.isDoubtful ? [] : load.path));
    return [...sure, ...this.#parts.syntax.packagesAround(path)];
  }

  #checkCycles(): void {
    const { name, source, destination } = this.#parts;
    const waiting = new Map<string, string[]>();
    const steps: Steps = (path) =>
      cached(waiting, path, () =>
        this.#loadsAfter(path).flatMap((load) => (this.#isReady(path, load) ? [] : load.path)),
      );
    for (const from of [destination.file.path, source.file.path, ...this.#edited.keys()]) {
      const known = this.#loadsBefore(from).map((load) => load.path);
      // Two files that import each other already may still not bear a new name that is needed at once.
      const added = this.#parts.newImports.flatMap((each) => (each.from === from ? each.to : []));
      for (const to of new Set(steps(from).filter((each) => !known.includes(each) || added.includes(each)))) {
        const reached = reach([to], steps);
        if (!reached.has(from)) continue;
        const route = reach([from], (path) => (reached.get(path) ? [reached.get(path) as string] : []));
        throw refuse(
          `The move needs an import that closes a cycle: ${[from, ...[...route.keys()].reverse()].join(" → ")}. Move what ${name} uses first, or choose another dest_file.`,
        );
      }
    }
  }

  /** A package has bound these names before it imports anything that leads to `importer`. */
  #isReady(importer: string, { path, fromOwnPackage }: Load): boolean {
    if (!fromOwnPackage) return false;
    if (fromOwnPackage.length === 0) return true;
    if (this.#edited.has(path)) return false;
    const { statements, imports } = this.#parts.outlineOf(path);
    const bound = fromOwnPackage.map((name) => statements.findLast(({ declares }) => declares.includes(name))?.end);
    if (bound.includes(undefined)) return false;
    const early = imports
      .filter(({ start, isDeferred }) => !isDeferred && bound.some((end = 0) => start < end))
      .flatMap(({ target, items }) => [target, ...items.map(({ submodule }) => submodule)]);
    const onwards: Steps = (each) => (each === path ? [] : this.#loadsAfter(each).map((load) => load.path));
    return !reach(
      early.filter((each) => each !== undefined),
      onwards,
    ).has(importer);
  }

  /** The files that nothing imports and that lead to `paths`: programs, tests, and what a framework loads. */
  #entriesOf(paths: string[]): string[] {
    const ancestors = [...reach(paths, (path) => importersOf(this.#graph, path)).keys()];
    const isLoaded = (path: string) =>
      importersOf(this.#graph, path).some((importer) => this.#loadsBefore(importer).some((load) => load.path === path));
    return ancestors.filter((path) => this.#project.files.has(path) && !isLoaded(path));
  }

  /** A file that acts when it is loaded must be loaded by the same entries as before. */
  #checkEffects(): void {
    const { name, source, destination, outlineOf, placeOf, updatesImporters } = this.#parts;
    const actionIn = (path: string, isLost: boolean) => {
      if (!this.#project.files.has(path) || !this.#parts.syntax.canHold(path, path)) return undefined;
      const outline = outlineOf(path);
      const acts = (each: ModuleOutline["statements"][number]) =>
        actsOutside(outline, each) || (isLost && each.atLoad.registers && !each.declares.includes(name));
      return outline.statements.find((each) => !each.isEntry && acts(each));
    };
    const suspects = new Map<string, string[]>();
    for (const edited of this.#edited.keys()) {
      const before = new Set(reach([edited], this.#before).keys());
      const after = new Set(reach([edited], this.#after).keys());
      for (const path of before.symmetricDifference(after))
        if (actionIn(path, before.has(path))) cached(suspects, path, () => []).push(edited);
    }
    // A new file ran nothing before, and one that is emptied runs nothing after.
    const hasOtherCode = (path: string) =>
      (path !== destination.file.path && path !== source.file.path) ||
      outlineOf(path).statements.some(({ declares }) => !declares.includes(name));
    for (const entry of this.#entriesOf([...new Set([...suspects.values()].flat())]).filter(hasOtherCode)) {
      const before = reach([entry], this.#before);
      const after = reach([entry], this.#after);
      for (const path of suspects.keys()) {
        const action = before.has(path) !== after.has(path) && actionIn(path, before.has(path));
        if (!action) continue;
        const place = placeOf(path, action.start);
        throw refuse(
          before.has(path)
            ? `Loading ${entry} would no longer run the code at ${place}. ${updatesImporters ? "Leave update_references false" : `Move ${name} with ordinary edits`}.`
            : `Loading ${entry} would also run the code at ${place}. Choose another dest_file.`,
        );
      }
    }
  }

  /** What reads the environment when it loads must still come after whatever may set that up. */
  #checkEnvironment(): void {
    const { name, source, destination, outlineOf, placeOf, syntax } = this.#parts;
    const from = source.file.path;
    const to = destination.file.path;
    if (!source.declarationsOf(name).some((each) => dependsOnEnvironment(outlineOf, from, each))) return;
    const loaded = reach([to], this.#after);
    const dropped = [...reach([from], this.#before).keys()].filter((path) => path !== from && !loaded.has(path));
    // A file that others load may be loaded earlier than the source is.
    const isLoadedApart = importersOf(this.#graph, to).some((path) => path !== from);
    const loaders = isLoadedApart ? [...reach([from], (path) => importersOf(this.#graph, path)).keys()] : [];
    const sisters = loaders.flatMap((path) => this.#before(path)).filter((path) => !loaded.has(path));
    for (const path of new Set([...dropped, ...loaders, ...sisters])) {
      if (path === from || !syntax.canHold(path, path)) continue;
      const outline = outlineOf(path);
      const lastImport = loaders.includes(path) ? (outline.imports.at(-1)?.end ?? 0) : Number.POSITIVE_INFINITY;
      const action =
        outline.statements.find((each) => each.start < lastImport && !each.isEntry && actsOutside(outline, each)) ??
        outline.imports.find(({ isForEffect, target }) => isForEffect && !target);
      if (!action) continue;
      throw refuse(
        `${name} reads the environment when its file loads, and might then do so before ${placeOf(path, action.start)} runs. Move it with ordinary edits.`,
      );
    }
  }
}
