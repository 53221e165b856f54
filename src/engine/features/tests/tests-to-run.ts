/** Chooses the tests for a change, from the graph, from what names the changed files, and from their ties to tests. */

import { posix } from "node:path";
import type { FileLine } from "../../base/line-map.ts";
import { compareText } from "../../base/order.ts";
import { recentCommits } from "../../git/commit-log.ts";
import type { Test } from "../../languages/api/testing/testing.ts";
import { isTestFile } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { kindOf } from "../coverage/file-kinds.ts";
import { symbolAt } from "../graph/enclosing.ts";
import { casesIn, isRunnable } from "./cases.ts";
import { type Commands, commandsFor } from "./commands.ts";
import { dependentFiles } from "./dependent-files.ts";
import { isCode } from "./mentions.ts";
import { inRankOrder } from "./rank.ts";
import { type ReachingTest, type StaleUse, testsReaching } from "./reach.ts";
import { type Tie, tiesTo } from "./ties.ts";

export const IMPORT_DEPTH = 10;
/** How many tests the commands run. */
export const TOP_TESTS = 10;
/** So many files have their best test among those, since the best file is only the likeliest. */
const TOP_FILES = 5;
/** A test file that no trail leads to is chosen if a tie is this strong, and then counts as this far away. */
const GUESS = { name: 0.25, history: 0.2, cost: 24 };

export interface Change {
  /** The files that differ, indexed or not. */
  files: readonly string[];
  /** The symbols in them that differ. A file's own node stands for its top-level code. */
  symbols: readonly CodeSymbol[];
  stale?: readonly StaleUse[];
  editedLines?: readonly string[];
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
  /** Further test files, which only a call that cannot be proved or a tie leads to. */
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
  const { depths, mentions } = dependentFiles(project, graph, [
    ...change.files,
    ...(change.stale ?? []).map(({ user }) => user.file),
  ]);
  // A template or a file of settings has no symbols that differ, and edges may lead to the file itself.
  const plainFiles = change.files.filter((path) => !isCode(path)).flatMap((path) => project.symbol(path) ?? []);
  const stale = [
    ...(change.stale ?? []),
    ...change.files.flatMap((path) => usesByName(project, path, mentions.get(path))),
  ];
  const reaching = [
    ...changedTestFiles(project, change),
    ...testsReaching(project, graph, [...change.symbols, ...plainFiles], { stale }),
  ];
  const sources = [
    ...new Set(change.symbols.map(({ file }) => file)),
    ...change.files.filter((path) => !isCode(path) && kindOf(path) !== "inert"),
  ];
  const ties = tiesTo(project, sources, await recentCommits(project.root), change.editedLines);
  const guessed = guessedTests(project, change, ties, new Set(reaching.map(({ file }) => file)));
  const onlyPossible = new Set<string>();
  for (const { file, certain, steps } of [...reaching, ...guessed]) {
    // A call through an interface needs no import of the class behind it.
    if (certain && !depths.has(file)) depths.set(file, steps);
    if (!certain) onlyPossible.add(file);
  }
  const isNear = (path: string) => (depths.get(path) ?? 0) <= maxDepth;
  const wholeFiles = new Set(change.files.filter(isTestFile));
  const candidates = [...reaching, ...guessed].filter(
    ({ file, steps }) => isTest(file) && isNear(file) && (steps === 0 || !wholeFiles.has(file)),
  );
  // A long trail makes a tied test no less likely than no trail does.
  const nearer = (test: ReachingTest) =>
    test.cost > GUESS.cost && isStrong(ties.get(test.file)) ? { ...test, cost: GUESS.cost } : test;
  const ranked = withBestFilesOnTop(inRankOrder(project, candidates.map(nearer), ties));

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
  return { ranked, top, files, possible, goesDeeper: files.length < all.length, ...commandsFor(project, graph, top) };
}

function changedTestFiles(project: Project, { files }: Change): ReachingTest[] {
  return files
    .filter((file) => project.files.has(file) && isTestFile(file) && isRunnable(project, file))
    .flatMap((file) => {
      const origin = project.symbol(file);
      return origin ? { file, origin, via: [], line: 1, useLine: 1, steps: 0, cost: 0, certain: true } : [];
    });
}

/** The node of a file, or one that stands in for a file that is not indexed. */
function nodeOf(project: Project, path: string): CodeSymbol {
  const place = { line: 1, column: 1, start: 0, end: 0, startLine: 1, endLine: 1 };
  const name = posix.basename(path);
  return project.symbol(path) ?? { id: path, name, kind: "file", file: path, ...place, signature: "", exported: false };
}

function usesByName(project: Project, path: string, mentions: FileLine[] = []): StaleUse[] {
  return mentions.map(({ file, line }) => {
    const user = symbolAt(project, file, line) ?? nodeOf(project, file);
    return { origin: nodeOf(project, path), user, line, isPossible: true };
  });
}

const isStrong = (tie: Tie | undefined) =>
  tie !== undefined && (tie.name >= GUESS.name || tie.history >= GUESS.history);

/** The tests of the files that are tied to the change and not reached from it. Each is ranked, and the best stands for its file. */
function guessedTests(project: Project, change: Change, ties: Map<string, Tie>, reached: Set<string>): ReachingTest[] {
  return [...ties].flatMap(([file, tie]) => {
    const isByName = tie.name >= GUESS.name;
    const source = isByName ? tie.namedLike : tie.changedWith;
    if (!source || reached.has(file) || !isStrong(tie)) return [];
    const origin = change.symbols.find((symbol) => symbol.file === source) ?? nodeOf(project, source);
    const guess = `${isByName ? "named like" : "has changed with"} ${posix.basename(source)}`;
    const whole = { file, origin, guess, via: [], line: 1, useLine: 1, steps: 1, cost: GUESS.cost, certain: false };
    const cases = casesIn(project, file);
    return cases.length > 0 ? cases.map((testCase) => ({ ...whole, testCase })) : whole;
  });
}

function withBestFilesOnTop(tests: ReachingTest[]): ReachingTest[] {
  const byFile = [...Map.groupBy(tests, ({ file }) => file).values()];
  const firsts = new Set(byFile.map(([first]) => first));
  const kept = tests.filter((test) => !test.guess || firsts.has(test));
  const top = new Set([...firsts].slice(0, TOP_FILES));
  for (const test of kept) if (top.size < TOP_TESTS) top.add(test);
  return [...kept.filter((test) => top.has(test)), ...kept.filter((test) => !top.has(test))].map((test) =>
    test.guess ? { ...test, testCase: undefined } : test,
  );
}
