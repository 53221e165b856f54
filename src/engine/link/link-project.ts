import { Refusal } from "../base/refusal.ts";
import type { Project } from "../model/project.ts";
import type { FileTable } from "../store/file-table.ts";
import { Layout } from "./layout.ts";
import { RecordedLookups } from "./lookups.ts";

export function lookupsOf(project: Project, files: FileTable, group: string): RecordedLookups {
  const layout = new Layout(
    new Map(files.inventory.usablePaths.map((path) => [path, files.records.get(path)?.language])),
  );
  const open = (path: string) => ({
    path,
    language: layout.languages.get(path) as string,
    facts: files.facts(path),
    symbols: files.symbolsIn(path),
  });
  return new RecordedLookups(
    { root: project.root, layout, open, providers: () => [], read: (path) => textOf(project, path) },
    group,
  );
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
