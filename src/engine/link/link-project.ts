import { Refusal } from "../base/refusal.ts";
import type { LinkProject } from "../languages/language.ts";
import type { Project } from "../model/project.ts";
import type { FileTable } from "../store/file-table.ts";

/** What one language's linker may see. `onRead` hears of every file whose text it asks for. */
export function linkProjectOf(
  project: Project,
  files: FileTable,
  language: string,
  onRead?: (path: string) => void,
): LinkProject {
  const { usablePaths } = files.inventory;
  const isOwn = (path: string) => files.records.get(path)?.language === language;
  const facts = new Map<string, unknown>();
  return {
    root: project.root,
    paths: usablePaths.filter(isOwn),
    allPaths: usablePaths,
    facts(path) {
      if (!facts.has(path) && isOwn(path)) facts.set(path, files.facts(path));
      return facts.get(path);
    },
    symbols: (path) => files.symbolsIn(path),
    read(path) {
      onRead?.(path);
      return files.records.get(path)?.hash ? textOf(project, path) : undefined;
    },
  };
}

/** Nothing for a file that has gone since the scan. */
export function textOf(project: Project, path: string): string | undefined {
  try {
    return project.read(path);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
