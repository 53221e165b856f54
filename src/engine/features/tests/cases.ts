/** The single tests of a file, as its language tells them. */
import { posix } from "node:path";
import { cached } from "../../base/cached.ts";
import { StampCache } from "../../base/stamp-cache.ts";
import type { Block, TestCase, TestSource } from "../../languages/api/testing/testing.ts";
import { isTestFile, isTestPath, testingOf } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";

interface Seen {
  cases: TestCase[];
  isRunnable?: boolean;
}

const MAX_CACHED_CASES = 100_000;
const SAYS_TEST = /[tT]est|[sS]pec|Suite|IT\.|\.(e2e|cy)\./;

const cache = new StampCache<TestCase[]>(MAX_CACHED_CASES, (cases) => cases.length + 1);
/** A walk asks for a file's tests at each use in it, and a stamp costs a look at the disk. */
const inThisCall = new WeakMap<Project, Map<string, Seen>>();

export const testSourceOf = (project: Project, path: string): TestSource => ({
  path,
  text: project.files.has(path) ? project.read(path) : "",
  symbols: project.symbolsIn(path),
  syntax: project.syntaxOf(path),
});

/** The single tests of an indexed file. Empty if it has none that its language's descriptor can tell. */
export function casesIn(project: Project, path: string): TestCase[] {
  return seenIn(project, path).cases;
}

function seenIn(project: Project, path: string): Seen {
  const seen = cached(inThisCall, project, () => new Map());
  return cached(seen, path, () => {
    const testing = testingOf(path);
    if (!testing?.casesIn || !(testing.isInlineTest || isTestPath(path))) return { cases: [] };
    return { cases: cache.ofFile(project, path, () => testing.casesIn?.(testSourceOf(project, path)) ?? []) };
  });
}

/** Whether a runner would find tests in it. A test folder also holds helpers, which have no tests and no test's name. */
export function isRunnable(project: Project, path: string): boolean {
  const seen = seenIn(project, path);
  seen.isRunnable ??= seen.cases.length > 0 || hasUnnamedTests(project, path);
  return seen.isRunnable;
}

function hasUnnamedTests(project: Project, path: string): boolean {
  const testing = testingOf(path);
  if (!isTestFile(path) || testing?.isLibrary?.(testSourceOf(project, path))) return false;
  return !testing?.casesIn || SAYS_TEST.test(posix.basename(path));
}

export const spans = ({ startLine, endLine }: Pick<Block, "startLine" | "endLine">, line: number): boolean =>
  startLine <= line && line <= endLine;

interface AtLine {
  cases: TestCase[];
  /** The innermost. */
  suite?: Block;
}

const NOTHING: AtLine = { cases: [] };
const tables = new WeakMap<TestCase[], (AtLine | undefined)[]>();

/** The tests and the suite around a line. A walk asks at each use in a file, which may have a thousand tests. */
export const around = (cases: TestCase[], line: number): AtLine =>
  (cases.length > 0 && cached(tables, cases, () => tableOf(cases))[line]) || NOTHING;

function tableOf(cases: TestCase[]): (AtLine | undefined)[] {
  const table: (AtLine | undefined)[] = [];
  const at = (line: number) => {
    table[line] ??= { cases: [] };
    return table[line];
  };
  const suites = new Map(cases.flatMap(({ suites }) => suites.map((one) => [`${one.startLine} ${one.endLine}`, one])));
  for (const suite of [...suites.values()].sort((a, b) => a.startLine - b.startLine || a.endLine - b.endLine))
    for (let line = suite.startLine; line <= suite.endLine; line++) at(line).suite = suite;
  for (const testCase of cases)
    for (let line = testCase.startLine; line <= testCase.endLine; line++) at(line).cases.push(testCase);
  return table;
}
