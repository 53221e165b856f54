import { messageOf } from "../base/message-of.ts";
import type { FileLinks, Linker } from "../languages/language.ts";
import { loadLanguage } from "../languages/loaded.ts";
import type { LanguageEntry } from "../languages/registry.ts";
import type { Project } from "../model/project.ts";
import { faultOf } from "../store/faults.ts";
import type { FileTable } from "../store/file-table.ts";
import { linkProjectOf } from "./link-project.ts";

export type Link = (path: string) => FileLinks & { failure?: string };

/** A language's linker, whose failure costs the links of one file. */
export async function openLinker(
  project: Project,
  files: FileTable,
  entry: LanguageEntry,
  onRead?: (path: string) => void,
): Promise<Link> {
  const language = await loadLanguage(entry);
  const linkProject = linkProjectOf(project, files, entry.name, onRead);
  let linker: Linker | undefined;
  return (path) => {
    try {
      linker ??= language.createLinker(linkProject);
      return linker.link(path);
    } catch (error) {
      if (faultOf(error)) throw error;
      // It may have been left halfway through something that it memoises.
      linker = undefined;
      return {
        edges: [],
        brokenImports: [],
        failure: `has no calls or imports, as linking failed: ${messageOf(error)}`,
      };
    }
  };
}
