/** Finds the cycles among the imports that run while a file loads, and the cheapest import to cut in each. */
import { cached } from "../../base/cached.ts";
import { compareText } from "../../base/order.ts";
import type { ProjectFiles } from "../../languages/api/testing/testing.ts";
import type { Project } from "../../model/project.ts";
import { byLanguage, type Codebase, type CodeFile, productFiles, usesByFile, type Within } from "./codebase.ts";
import { perFile, rememberedFiles, sourceOf } from "./source.ts";

export interface Import {
  from: string;
  to: string;
  line: number;
  /** On how many lines `from` uses what it gets this way. */
  uses: number;
}

export interface Cycle {
  /** Each imports the next, and the last imports the first. */
  members: string[];
  /** The import of this cycle that carries the fewest uses. Cutting those of all cycles leaves none. */
  cut: Import;
  /** How many files can all reach each other through imports, these included. */
  tangle: number;
}

type Step = Pick<Import, "from" | "to">;

const cyclesByBase = new WeakMap<Codebase, Cycle[]>();

/** The cycles among imports that run while a file loads: the cheapest cut first, then the shortest. */
export function importCycles(project: Project, base: Codebase, within: Within = () => true) {
  const all = cyclesByBase.get(base) ?? findCycles(project, base);
  cyclesByBase.set(base, all);
  return {
    cycles: all.filter(({ members }) => members.some(within)),
    notJudged: byLanguage(productFiles(base, within).filter(({ analysis }) => !analysis?.filesRunBy)),
  };
}

const importsOf = ({ edges }: CodeFile) => edges.filter(({ relation, certain }) => relation === "imports" && certain);

const importsAtLoad = perFile((project, { path }: CodeFile) => {
  const { syntax, lines } = sourceOf(project, path);
  return syntax.imports.flatMap((written) =>
    written.runsAtLoad
      ? { written, firstLine: lines.lineAt(written.start), lastLine: lines.lineAt(written.end - 1) }
      : [],
  );
});

/** The files that run while this one loads, each with the first line that makes it. */
function loadsOf(project: Project, file: CodeFile, files: ProjectFiles): Omit<Import, "uses">[] {
  const { path, analysis } = file;
  const lineOf = new Map<string, number>();
  for (const { target, lines } of importsOf(file)) {
    for (const line of lines) {
      for (const { written, firstLine, lastLine } of importsAtLoad(project, file)) {
        if (line < firstLine || lastLine < line) continue;
        for (const run of analysis?.filesRunBy?.(written, path, target, files) ?? [])
          lineOf.set(run, Math.min(line, lineOf.get(run) ?? line));
      }
    }
  }
  return Array.from(lineOf, ([to, line]) => ({ from: path, to, line }));
}

function findCycles(project: Project, base: Codebase): Cycle[] {
  const files = rememberedFiles(project);
  const loads = productFiles(base).flatMap((file) => (file.analysis?.filesRunBy ? loadsOf(project, file, files) : []));
  const loaded = [...Map.groupBy(tanglesOf(loads).flat(), ({ from }) => from)].flatMap(([from, own]) => {
    const file = base.files.get(from) as CodeFile;
    const uses = usesByFile(base, file, { withPossible: true });
    const direct = new Set(importsOf(file).map(({ target }) => target));
    return own.map((load): Import => {
      const behind = importsOf(base.files.get(load.to) as CodeFile).map(({ target }) => target);
      // A package that runs only on the way to its module is cut with that module's import.
      const reached = direct.has(load.to)
        ? [load.to, ...behind.filter((path) => !direct.has(path))]
        : importsOf(file).flatMap(({ target, lines }) => (lines.includes(load.line) ? target : []));
      return { ...load, uses: reached.reduce((sum, path) => sum + (uses.get(path) ?? 0), 0) };
    });
  });
  return tanglesOf(loaded)
    .flatMap(cyclesIn)
    .sort(
      (a, b) => a.cut.uses - b.cut.uses || a.members.length - b.members.length || compareText(a.cut.from, b.cut.from),
    );
}

/** Keeps imports from the most used down. One that would close a cycle is then the least used in it. */
function cyclesIn(imports: Import[]): Cycle[] {
  const tangle = new Set(imports.map(({ from }) => from)).size;
  const kept = new Map<string, string[]>();
  return imports
    .toSorted((a, b) => b.uses - a.uses)
    .flatMap((cut) => {
      const back = shortestPath(kept, cut.to, cut.from);
      if (!back) cached(kept, cut.from, () => []).push(cut.to);
      return back ? { members: [cut.from, ...back.slice(0, -1)], cut, tangle } : [];
    });
}

function shortestPath(next: ReadonlyMap<string, string[]>, start: string, goal: string): string[] | undefined {
  const cameFrom = new Map<string, string | undefined>([[start, undefined]]);
  for (const at of cameFrom.keys()) {
    for (const to of next.get(at) ?? []) if (!cameFrom.has(to)) cameFrom.set(to, at);
    if (!cameFrom.has(goal)) continue;
    const path: string[] = [];
    for (let step: string | undefined = goal; step !== undefined; step = cameFrom.get(step)) path.unshift(step);
    return path;
  }
  return undefined;
}

/** The steps inside each strongly connected component, by Kosaraju's two walks and without recursion. */
function tanglesOf<Item extends Step>(steps: Item[]): Item[][] {
  const forward = Map.groupBy(steps, ({ from }) => from);
  const backward = Map.groupBy(steps, ({ to }) => to);
  const finished: string[] = [];
  const seen = new Set<string>();
  const stack = [...forward.keys()].map((at) => ({ at, isLeaving: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.isLeaving) finished.push(top.at);
    if (seen.has(top.at)) continue;
    seen.add(top.at);
    stack.push({ at: top.at, isLeaving: true });
    for (const { to } of forward.get(top.at) ?? []) stack.push({ at: to, isLeaving: false });
  }
  const rootOf = new Map<string, string>();
  for (const root of finished.reverse()) {
    const pending = [root];
    for (const at of pending) {
      if (rootOf.has(at)) continue;
      rootOf.set(at, root);
      for (const { from } of backward.get(at) ?? []) pending.push(from);
    }
  }
  const inside = steps.filter(({ from, to }) => rootOf.get(from) === rootOf.get(to));
  return [...Map.groupBy(inside, ({ from }) => rootOf.get(from)).values()];
}
