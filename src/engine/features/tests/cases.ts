/** The single tests of a file, as its language tells them. */
import { posix } from "node:path";
import { StampCache } from "../../base/stamp-cache.ts";
import type { Block, TestCase, TestSource } from "../../languages/api/testing/testing.ts";
import { isTestFile, isTestPath, testingOf } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";

const MAX_CACHED_CASES = 100_000;
const SAYS_TEST = /[tT]est|[sS]pec|Suite|IT\.|\.(e2e|cy)\./;

const cache = new StampCache<TestCase[]>(MAX_CACHED_CASES, (cases) => cases.length + 1);

export const testSourceOf = (project: Project, path: string): TestSource => ({
  path,
  text: project.files.has(path) ? project.read(path) : "",
  symbols: project.symbolsIn(path),
  syntax: project.syntaxOf(path),
});

/** The single tests of an indexed file. Empty if it has none that its language's descriptor can tell. */
export function casesIn(project: Project, path: string): TestCase[] {
  const testing = testingOf(path);
  if (!testing?.casesIn || !(testing.isInlineTest || isTestPath(path))) return [];
  return cache.ofFile(project, path, () => testing.casesIn?.(testSourceOf(project, path)) ?? []);
}

/** Whether a runner would find tests in it. A test folder also holds helpers, which have no tests and no test's name. */
export function isRunnable(project: Project, path: string): boolean {
  if (casesIn(project, path).length > 0) return true;
  const testing = testingOf(path);
  if (!isTestFile(path) || testing?.isLibrary?.(testSourceOf(project, path))) return false;
  return !testing?.casesIn || SAYS_TEST.test(posix.basename(path));
}

export const spans = ({ startLine, endLine }: Pick<Block, "startLine" | "endLine">, line: number): boolean =>
  startLine <= line && line <= endLine;

/** The innermost suite around a line. */
export const suiteAt = (cases: TestCase[], line: number): Block | undefined =>
  cases
    .flatMap(({ suites }) => suites.filter((suite) => spans(suite, line)))
    .sort((a, b) => b.startLine - a.startLine)[0];
