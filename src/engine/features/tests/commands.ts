/** Asks each language for the commands that run its tests. */
import { posix } from "node:path";
import { cached } from "../../base/cached.ts";
import type { Command, ProjectFiles, Test, TestProject, TestSource } from "../../languages/api/testing/testing.ts";
import { testingOf } from "../../languages/test-code.ts";
import type { Graph, Project } from "../../model/project.ts";
import { testSourceOf } from "./cases.ts";

export interface Commands {
  commands: Omit<Command, "files">[];
  /** The files whose runner could not be told, or would leave them out on this machine. */
  withoutRunner: string[];
}

/** Commands that run `tests`. They are only ever printed. */
export function commandsFor(project: Project, graph: Graph, tests: readonly Test[]): Commands {
  const files = testProjectOf(project, graph);
  const whole = new Set(tests.filter(({ testCase }) => !testCase || testCase.needsWholeFile).map(({ file }) => file));
  const selected = [...tests.filter(({ file }) => !whole.has(file)), ...[...whole].map((file) => ({ file }))];
  const byLanguage = Map.groupBy(selected, ({ file }) => testingOf(file));
  const commands = [...byLanguage].flatMap(([testing, own]) => testing?.commands?.(own, files) ?? []);
  const run = new Set(commands.flatMap((command) => command.files));
  return {
    commands: commands.map(({ cwd, command }) => ({ cwd, command })),
    withoutRunner: [...new Set(tests.map(({ file }) => file))].filter((file) => !run.has(file)),
  };
}

export function testProjectOf(project: Project, graph: Graph): TestProject {
  const sources = new Map<string, TestSource>();
  return {
    ...filesOf(project),
    paths: () => project.files.keys(),
    sourceOf: (path) => cached(sources, path, () => testSourceOf(project, path)),
    importsOf: (path) =>
      graph
        .boundFrom(path)
        .flatMap(({ relation, target }) => (relation === "imports" && project.symbol(target)?.file) || []),
  };
}

const foldersByScan = new WeakMap<readonly string[], Map<string, string[]>>();

export function filesOf(project: Project): ProjectFiles {
  const { allPaths } = project;
  return {
    namesIn(folder) {
      const folders = foldersByScan.get(allPaths) ?? Map.groupBy(allPaths, (path) => posix.dirname(path));
      foldersByScan.set(allPaths, folders);
      return (folders.get(folder) ?? []).map((path) => posix.basename(path));
    },
    read(path) {
      try {
        return project.read(path);
      } catch {
        return "";
      }
    },
  };
}
