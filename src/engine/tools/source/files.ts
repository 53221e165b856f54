import { posix } from "node:path";
import type { FilesArgs } from "../../../generated/builtin-types.ts";
import * as is from "../results.ts";
import { choice, object, text } from "../schema.ts";
import { counted, skippedNote, someOf, textOf } from "../shared/format.ts";
import { matchingGlob } from "../shared/globs.ts";
import { pageOf } from "../shared/paging.ts";
import { existingPath, filesWithin, isWithin } from "../shared/paths.ts";
import { defineTool } from "../tool.ts";

const MAX_FOLDERS = 15;

export const files = defineTool<FilesArgs>({
  name: "tracedecay_files",
  description: "Lists indexed source files with their symbol counts.",
  parameters: object({
    path: text("A folder"),
    pattern: text("A glob"),
    layout: choice("grouped", "flat"),
    cursor: text(),
  }),
  read_only: true,
  group: "code navigation",
  policy: { everyday: true, cursor_argument: "cursor" },
  worksOnDraft: true,
  result: is.object({ files: is.list(is.object({ path: is.text })), next_cursor: is.textOrNull }),
  run({ path = "", pattern = "", layout = "grouped", cursor }, context) {
    const { project } = context;
    const folder = existingPath(context, path);
    const matching = (paths: string[]) => matchingGlob(pattern, paths, (file) => posix.relative(folder, file));
    const listed = matching(filesWithin(project, folder));
    const unindexed = project.skipped.map((file) => file.path).filter((file) => !project.files.has(file));
    const missing = new Set(matching(unindexed.filter((file) => isWithin(folder, file))));
    const { isDraft } = project.state;
    const symbolsOf = (file: string) => (isDraft ? undefined : project.files.get(file)?.symbolCount);
    const grouped = layout === "grouped";
    const page = pageOf(grouped ? [...Map.groupBy(listed, posix.dirname).values()].flat() : listed, {
      query: [project.root, "files", folder, pattern, layout],
      // Not the generation, so that a cursor outlives the first indexing.
      version: listed.join("\0"),
      cursor,
      heading: grouped ? (file) => `${posix.dirname(file)}/` : undefined,
      row: (file) => `${grouped ? `  ${posix.basename(file)}` : file}${isDraft ? "" : ` (${symbolsOf(file)})`}`,
    });
    const text = textOf(
      listed.length > 0
        ? `${counted(listed.length, isDraft ? "source file" : "indexed file")}, ${isDraft ? "whose symbols are still being counted" : "each with its number of symbols"}:`
        : "No indexed source file matches. Other files are not listed; tracedecay_grep searches them.",
      page.lines,
      page.nextCursor !== null && largestFolders(listed, folder),
      skippedNote(project, (file) => missing.has(file.path) || file.path.endsWith("/")),
    );
    const entries = page.items.map((file) => ({
      path: file,
      symbols: symbolsOf(file),
      bytes: project.files.get(file)?.bytes,
    }));
    return { text, data: { count: listed.length, layout, files: entries, next_cursor: page.nextCursor } };
  },
});

function largestFolders(listed: string[], parent: string): string | false {
  const depth = (parent === "" ? 0 : parent.split("/").length) + 2;
  const groups = Map.groupBy(listed, (file) => posix.dirname(file).split("/").slice(0, depth).join("/"));
  const folders = [...groups]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([name, held]) => `${name} (${held.length})`);
  return folders.length > 1 && `Or narrow it with path: ${someOf(folders, MAX_FOLDERS)}.`;
}
