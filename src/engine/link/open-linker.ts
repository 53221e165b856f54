import { messageOf } from "../base/message-of.ts";
import type { FileLinks, Linker } from "../languages/language.ts";
import { loadLanguage } from "../languages/loaded.ts";
import { languageNamed } from "../languages/registry.ts";
import type { Project } from "../model/project.ts";
import { faultOf } from "../store/faults.ts";
import type { FileTable } from "../store/file-table.ts";
import { lookupsOf } from "./link-project.ts";

export type Link = (path: string) => FileLinks & { failure?: string };

/** A language's linker, whose failure costs the links of one file. */
export async function openLinker(project: Project, files: FileTable, group: string): Promise<Link> {
  const language = await loadLanguage(languageNamed(group));
  const linkProject = lookupsOf(project, files, group);
  let linker: Linker | undefined;
  return (path) => {
    try {
      linker ??= language.createLinker?.(linkProject);
      return linker?.link(path) ?? { edges: [], brokenImports: [] };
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
