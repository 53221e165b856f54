/** `file_dependents`: the files that need a file. */
import type { FileDependentsArgs } from "../../../generated/builtin-types.ts";
import { directDependents } from "../../features/structure/file-dependents.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import * as is from "../results.ts";
import { name, object } from "../schema.ts";
import { counted, someOf, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import { indexedFile } from "../shared/paths.ts";
import { defineTool } from "../tool.ts";
import { listing, PAGED, pageFor, withinOf } from "./listing.ts";

const DEFAULT_LIMIT = 50;
const MAX_NAMES = 3;

export const fileDependents = defineTool<FileDependentsArgs>({
  name: "tracedecay_file_dependents",
  description: "Lists the files that import a file or use its symbols, with what each uses.",
  parameters: object({ file: name(), ...listing(DEFAULT_LIMIT) }, "file"),
  read_only: true,
  group: "code navigation",
  ...PAGED,
  result: is.aboutUses({ files: is.paths, possible: is.paths, next_cursor: is.textOrNull }),
  async run(args, context) {
    const { project } = context;
    const [file, within] = [indexedFile(context, args.file), withinOf(args, context)];
    const all = directDependents(project, await project.graph(), file).filter(({ path }) => within(path));
    const page = pageFor(all, { limit: DEFAULT_LIMIT, ...args, tool: "file_dependents" }, project, {
      heading: ({ certain }) =>
        certain ? "By the number of symbols used:" : "Possible, since a call's target cannot be proved:",
      row: ({ path, line, names }) =>
        `${path}:${line} ${names.length > 0 ? someOf(names, MAX_NAMES) : "only imports it"}`,
    });
    const unseen = notCovered(project, [project.symbol(file) as CodeSymbol]);
    const total = all.filter(({ certain }) => certain).length;
    const pathsOf = (wanted: boolean) => page.items.flatMap(({ path, certain }) => (certain === wanted ? path : []));
    return {
      text: textOf(
        `${file}: ${counted(total, "direct dependent")}. tracedecay_impact follows them further.`,
        page.lines,
        unseen.text,
      ),
      data: { files: pathsOf(true), possible: pathsOf(false), total, ...unseen.data, next_cursor: page.nextCursor },
    };
  },
});
