/** The files that depend on changed ones: by an edge, by naming them, or because a runner loads them first. */
import type { FileLine } from "../../base/line-map.ts";
import { isTestFile, isTestPath, testingOf } from "../../languages/test-code.ts";
import type { Graph, Project } from "../../model/project.ts";
import { testProjectOf } from "./commands.ts";
import { isCode, mentionsOf } from "./mentions.ts";

/** How many files' names one answer searches for. */
const MAX_SEARCHES = 200;

export interface DependentFiles {
  /** Each with its distance in files. The changed ones have 0. */
  depths: Map<string, number>;
  /** By file: where code names it. */
  mentions: Map<string, FileLine[]>;
}

/** A file of declarations alone does nothing when it is started. */
const mayBeStarted = (project: Project, path: string): boolean =>
  !isCode(path) ||
  project.syntaxOf(path).statements.length > 0 ||
  project.symbolsIn(path).some(({ name }) => /^main$/i.test(name));

export function dependentFiles(project: Project, graph: Graph, changed: readonly string[]): DependentFiles {
  const testProject = testProjectOf(project, graph);
  const mentions = new Map<string, FileLine[]>();
  let testFiles: string[] | undefined;

  function testsLoading(path: string): string[] {
    const testing = testingOf(path);
    const isLoadedFor = testing?.loadedFor?.(path, testProject);
    if (!isLoadedFor) return [];
    testFiles ??= [...project.files.keys()].filter(isTestFile);
    return testFiles.filter((file) => testingOf(file) === testing && isLoadedFor(file));
  }

  const depths = new Map(changed.map((path) => [path, 0]));
  for (const [path, depth] of depths) {
    const users = graph
      .filesUsing(path)
      .filter((file) => file !== path)
      .sort();
    // A file that nothing uses may be a program that a test starts.
    const mayBeNamed = depth === 0 || (users.length === 0 && !isTestPath(path) && mayBeStarted(project, path));
    if (mayBeNamed && mentions.size < MAX_SEARCHES) mentions.set(path, mentionsOf(project, path));
    const naming = mentions.get(path)?.map(({ file }) => file) ?? [];
    for (const user of [...users, ...naming, ...testsLoading(path)]) if (!depths.has(user)) depths.set(user, depth + 1);
  }
  return { depths, mentions };
}
