import type { DiffContextArgs } from "../../../generated/builtin-types.ts";
import { compareVersions } from "../../features/review/compare.ts";
import { editedIn } from "../../features/review/consequences.ts";
import { uncommitted } from "../../features/review/versions.ts";
import { Git } from "../../git/repository.ts";
import * as is from "../results.ts";
import { count, object, PATHS } from "../schema.ts";
import { summarize, textOf } from "../shared/format.ts";
import { defineTool, type ToolContext } from "../tool.ts";
import { changeIn } from "./changed-files.ts";
import { DEFAULT_DEPTH, review } from "./review.ts";

export const diffContext = defineTool<DiffContextArgs>({
  name: "tracedecay_diff_context",
  description: "Checks uncommitted work by symbol: what it breaks, its dependents and the tests to run.",
  parameters: object({ files: PATHS, depth: count(DEFAULT_DEPTH) }),
  read_only: true,
  group: "git & review",
  policy: { everyday: true },
  result: is.aboutUses({ modified_symbols: is.symbols, impacted_symbols: is.symbols, affected_tests: is.paths }),
  async run({ files, depth }, context) {
    const { comparison, assumed, indexed, note } = files ? await changeIn(context, files) : await allChanges(context);
    const { text, data } = await review(comparison, context.project, { depth, assumed });
    return {
      text: textOf(text, note),
      data: {
        ...data,
        changed_files: indexed,
        modified_symbols: editedIn(comparison).map(summarize),
        removed_symbols: [...comparison.removed, ...comparison.renamed.map(({ old }) => old)].map(({ id }) => id),
      },
    };
  },
});

async function allChanges({ project, signal }: ToolContext) {
  const git = new Git(project.root, signal);
  const comparison = await compareVersions(project, git, await uncommitted(git));
  const note = comparison.files.length === 0 && "For the work of a whole branch, call tracedecay_pr_context.";
  return { comparison, assumed: [], indexed: comparison.files, note };
}
