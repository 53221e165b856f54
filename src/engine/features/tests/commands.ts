import { posix } from "node:path";
import type { Command, ProjectFiles, Test } from "../../languages/api/testing/testing.ts";
import { testingOf } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";

export interface Commands {
  commands: Omit<Command, "files">[];
  /** The files whose runner could not be told. */
  withoutRunner: string[];
}

/** Commands that run `tests`. They are only ever printed. */
export function commandsFor(project: Project, tests: readonly Test[]): Commands {
  const files = filesOf(project);
  const byLanguage = Map.groupBy(tests, ({ file }) => testingOf(file));
  const commands = [...byLanguage].flatMap(([testing, own]) => testing?.commands?.(own, files) ?? []);
  const run = new Set(commands.flatMap((command) => command.files));
  return {
    commands: commands.map(({ cwd, command }) => ({ cwd, command })),
    withoutRunner: [...new Set(tests.map(({ file }) => file))].filter((file) => !run.has(file)),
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
