import { compareText } from "../base/order.ts";
import type { Edge } from "../model/graph.ts";
import type { Graph, Project } from "../model/project.ts";
import { isInlineTest, isTestFile } from "../search/test-code.ts";
import { counted, someOf, textOf } from "../tools/shared/format.ts";
import { filesWithin, projectPath } from "../tools/shared/paths.ts";
import type { ToolContext } from "../tools/tool.ts";

export const IMPORT_DEPTH = 10;

export interface AffectedTests {
  /** Nearest first. Depth 0 is a changed file that holds tests itself. */
  tests: { path: string; depth: number }[];
  /** Further tests with a call that may go to a changed file. */
  possible: string[];
  goesDeeper: boolean;
}

/** A folder stands for its files. A path that is not indexed is no error, since a diff also names deleted files. */
export function changedFiles(context: ToolContext, given: readonly string[]) {
  const paths = [...new Set(given.map((path) => projectPath(context, path)))];
  const held = paths.map((path) => filesWithin(context.project, path));
  const notIndexed = paths.filter((_, index) => held[index]?.length === 0);
  const note =
    notIndexed.length > 0 &&
    `Not covered, being deleted, ignored or not source: ${someOf(notIndexed, 5)}. After a deletion, tracedecay_diagnostics shows the imports that broke.`;
  return { indexed: [...new Set(held.flat())], notIndexed, note };
}

export function affectedTests(
  project: Project,
  graph: Graph,
  changed: readonly string[],
  maxDepth: number,
  isTest = (path: string) => isTestFile(path) || (path.endsWith(".rs") && project.symbolsIn(path).some(isInlineTest)),
): AffectedTests {
  const usesOfSymbols = (path: string) => project.symbolsIn(path).flatMap(({ id }) => graph.incoming(id));
  const sourceFiles = (edges: readonly Edge[]) => edges.flatMap(({ source }) => project.symbol(source)?.file ?? []);

  /** Only in TypeScript and JavaScript does every use of another file go through an import. */
  function usersOf(path: string): string[] {
    const implicit = project.files.get(path)?.language === "typescript" ? [] : usesOfSymbols(path);
    return sourceFiles([...graph.incoming(path), ...implicit].filter((edge) => edge.certain));
  }

  const depths = new Map(changed.map((path) => [path, 0]));
  let goesDeeper = false;
  for (const [path, depth] of depths) {
    const unseen = usersOf(path).filter((user) => !depths.has(user));
    if (depth === maxDepth) goesDeeper ||= unseen.length > 0;
    else for (const user of unseen) depths.set(user, depth + 1);
  }

  // Behind an index file all tests are equally far, so those that use a changed symbol themselves go first.
  const direct = changed.flatMap(usesOfSymbols);
  const certainUsers = new Set(sourceFiles(direct.filter((edge) => edge.certain)));
  const remoteness = (path: string) => Number(!certainUsers.has(path));
  const tests = [...depths]
    .filter(([path]) => isTest(path))
    .map(([path, depth]) => ({ path, depth }))
    .sort((a, b) => a.depth - b.depth || remoteness(a.path) - remoteness(b.path) || compareText(a.path, b.path));
  const possible = [...new Set(sourceFiles(direct))].filter((path) => !depths.has(path) && isTest(path));
  return { tests, possible, goesDeeper };
}

export function testLines({ tests, possible }: AffectedTests): string {
  return textOf(
    tests.length > 0
      ? `${counted(tests.length, "test file")} to run, nearest first:`
      : "No test file depends on these files. Tests that start a program or load code by a computed path are not seen.",
    tests.map(({ path, depth }) => `${path} (${depth === 0 ? "changed" : `depth ${depth}`})`),
    possible.length > 0 && `Possibly also: ${someOf(possible, 10)}.`,
  );
}
