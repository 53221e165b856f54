import { compareText } from "../../base/order.ts";
import type { Test } from "../../languages/api/testing/testing.ts";
import { isTestFile } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { isRunnable } from "./cases.ts";
import { type Commands, commandsFor } from "./commands.ts";
import { dependentFiles } from "./dependent-files.ts";
import { inRankOrder } from "./rank.ts";
import { type ReachingTest, type StaleUse, testsReaching } from "./reach.ts";

export const IMPORT_DEPTH = 10;
/** How many tests the commands run. */
export const TOP_TESTS = 10;

export interface Change {
  /** The files that differ, indexed or not. */
  files: readonly string[];
  /** The symbols in them that differ. A file's own node stands for its top-level code. */
  symbols: readonly CodeSymbol[];
  stale?: readonly StaleUse[];
}

export interface TestOptions {
  /** How many files away a test may be. */
  maxDepth?: number;
  /** Takes the place of the languages' idea of a test file. */
  isTest?(path: string): boolean;
}

export interface TestFile {
  path: string;
  /** In files. 0 is a changed file that holds tests itself. */
  depth: number;
}

export interface TestsToRun extends Commands {
  /** Single tests that reach a changed symbol, most direct first. A changed test file comes first, whole. */
  ranked: ReachingTest[];
  /** What the commands run: the first of `ranked`, or the nearest files if it is empty. */
  top: Test[];
  /** Every test file that depends on a changed file, in the order of its best test, and then by depth. */
  files: TestFile[];
  /** Further test files, which only a call that cannot be proved leads to. */
  possible: string[];
  /** Test files past `maxDepth` were left out. */
  goesDeeper: boolean;
}

/** Which tests a change calls for, and the commands that run the best of them. */
export async function testsToRun(
  project: Project,
  graph: Graph,
  change: Change,
  options: TestOptions = {},
): Promise<TestsToRun> {
  // A file in a test folder that nothing imports may be a script that checks something by itself.
  const mayBeTest = (path: string) =>
    isRunnable(project, path) || (isTestFile(path) && graph.boundTo(path).length === 0);
  const { maxDepth = IMPORT_DEPTH, isTest = mayBeTest } = options;
  const depths = dependentFiles(project, graph, [
    ...change.files.filter((path) => project.files.has(path)),
    ...(change.stale ?? []).map(({ user }) => user.file),
  ]);
  const reaching = [
    ...changedTestFiles(project, change),
    ...testsReaching(project, graph, change.symbols, { stale: change.stale }),
  ];
  const onlyPossible = new Set<string>();
  for (const { file, certain, steps } of reaching) {
    // A call through an interface needs no import of the class behind it.
    if (certain && !depths.has(file)) depths.set(file, steps);
    if (!certain) onlyPossible.add(file);
  }
  const isNear = (path: string) => (depths.get(path) ?? 0) <= maxDepth;
  const wholeFiles = new Set(change.files.filter(isTestFile));
  const ranked = inRankOrder(
    project,
    reaching.filter(({ file, steps }) => isTest(file) && isNear(file) && (steps === 0 || !wholeFiles.has(file))),
  );

  // Only the languages know where a test begins, so files that the caller calls tests are ordered by depth alone.
  const places = new Map([...new Set(ranked.map(({ file }) => file))].map((file, place) => [file, place]));
  const placeOf = ({ path }: TestFile) => (options.isTest ? 0 : (places.get(path) ?? places.size));
  const all = [...depths].filter(([path]) => isTest(path)).map(([path, depth]) => ({ path, depth }));
  const files = all
    .filter(({ path }) => isNear(path))
    .sort((a, b) => placeOf(a) - placeOf(b) || a.depth - b.depth || compareText(a.path, b.path));
  const top = (
    ranked.length > 0 ? ranked : files.flatMap(({ path }) => (isRunnable(project, path) ? { file: path } : []))
  ).slice(0, TOP_TESTS);
  const possible = [...places.keys()].filter((path) => onlyPossible.has(path) && !depths.has(path));
  return { ranked, top, files, possible, goesDeeper: files.length < all.length, ...commandsFor(project, top) };
}

function changedTestFiles(project: Project, { files }: Change): ReachingTest[] {
  return files
    .filter((file) => project.files.has(file) && isTestFile(file) && isRunnable(project, file))
    .flatMap((file) => {
      const origin = project.symbol(file);
      return origin ? { file, origin, via: [], line: 1, useLine: 1, steps: 0, cost: 0, certain: true } : [];
    });
}
