import { posix } from "node:path";
import { isTestFile, testingOf } from "../../languages/test-code.ts";
import type { Graph, Project } from "../../model/project.ts";

/** Every file that imports or certainly uses the changed files, with its distance in files. They have 0. */
export function dependentFiles(project: Project, graph: Graph, changed: readonly string[]): Map<string, number> {
  function usersOf(path: string): string[] {
    const ids = [path, ...project.symbolsIn(path).map(({ id }) => id)];
    const sources = new Set(
      ids.flatMap((id) => graph.boundTo(id).flatMap(({ certain, source }) => (certain ? source : []))),
    );
    return [...[...sources].flatMap((source) => project.symbol(source)?.file ?? []), ...testsSetUpBy(project, path)];
  }
  const depths = new Map(changed.map((path) => [path, 0]));
  for (const [path, depth] of depths) {
    for (const user of usersOf(path)) if (!depths.has(user)) depths.set(user, depth + 1);
  }
  return depths;
}

function testsSetUpBy(project: Project, path: string): string[] {
  const testing = testingOf(path);
  if (!testing?.setupFiles?.test(posix.basename(path))) return [];
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  return [...project.files.keys()].filter(
    (file) => file.startsWith(folder) && testingOf(file) === testing && isTestFile(file),
  );
}
