import type { LinkProject } from "../languages/language.ts";
import type { Project } from "../project.ts";
import { Refusal } from "../refusal.ts";
import type { FileTable } from "../store/file-table.ts";

/** What one language's linker may see. `onRead` hears of every file whose text it asks for. */
export function linkProjectOf(
  project: Project,
  files: FileTable,
  language: string,
  onRead?: (path: string) => void,
): LinkProject {
  const records = files.inventory.records.filter((record) => !record.failure);
  const facts = new Map<string, unknown>();
  return {
    root: project.root,
    paths: records.filter((record) => record.language === language).map((record) => record.path),
    allPaths: records.map((record) => record.path),
    facts(path) {
      if (!facts.has(path) && files.records.get(path)?.language === language) facts.set(path, files.facts(path));
      return facts.get(path);
    },
    symbols: (path) => files.symbolsIn(path),
    read(path) {
      onRead?.(path);
      try {
        return files.records.get(path)?.hash ? project.read(path) : undefined;
      } catch (error) {
        if (error instanceof Refusal) return undefined;
        throw error;
      }
    },
  };
}
