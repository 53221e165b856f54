import type { ChangelogArgs, CommitContextArgs, PrContextArgs } from "../../../generated/builtin-types.ts";
import { withComparison } from "../../features/review/compare.ts";
import { between, type Range, sinceFork, uncommitted } from "../../features/review/versions.ts";
import { Git } from "../../git/repository.ts";
import * as is from "../results.ts";
import { count, flag, name, object } from "../schema.ts";
import { type Answer, defineTool, type ToolContext } from "../tool.ts";
import { DEFAULT_DEPTH, review } from "./review.ts";

const REVIEW_RESULT = is.aboutUses({
  added: is.symbols,
  removed: is.symbols,
  modified: is.symbols,
  breaking: is.list(is.object({ ...is.SYMBOL, reason: is.text, sites: is.sites })),
  affected_tests: is.paths,
  commands: is.commands,
});

const depth = count(DEFAULT_DEPTH);

async function reviewOf(
  { project, signal }: ToolContext,
  rangeIn: (git: Git) => Promise<Range>,
  depth?: number,
): Promise<Answer> {
  const git = new Git(project.root, signal);
  return withComparison(project, git, await rangeIn(git), (comparison, head) => review(comparison, head, { depth }));
}

export const prContext = defineTool<PrContextArgs>({
  name: "tracedecay_pr_context",
  description:
    "Reviews a branch or pull request by symbol: what breaks, what changed, its dependents, untested code and the tests to run.\n\nWithout arguments it covers all work since the fork from the default branch, uncommitted and untracked files included.",
  parameters: object({
    base_ref: name("The branch, tag or commit that the work forked from"),
    head_ref: name("A commit to review in place of the files on disk"),
    depth,
  }),
  read_only: true,
  group: "git & review",
  result: REVIEW_RESULT,
  run: (args, context) => reviewOf(context, (git) => sinceFork(git, args.base_ref, args.head_ref), args.depth),
});

export const commitContext = defineTool<CommitContextArgs>({
  name: "tracedecay_commit_context",
  description: "Reviews the work that is not yet committed, by symbol: what breaks, what changed and the tests to run.",
  parameters: object({ staged_only: flag("Only what git commit would take"), depth }),
  read_only: true,
  group: "git & review",
  result: REVIEW_RESULT,
  run: (args, context) => reviewOf(context, (git) => uncommitted(git, { stagedOnly: args.staged_only }), args.depth),
});

export const changelog = defineTool<ChangelogArgs>({
  name: "tracedecay_changelog",
  description:
    "Lists the symbols added, removed, renamed and modified between two commits or tags, and what that breaks.",
  parameters: object({ from_ref: name(), to_ref: name(), depth }, "from_ref", "to_ref"),
  read_only: true,
  group: "git & review",
  result: REVIEW_RESULT,
  run: (args, context) => reviewOf(context, (git) => between(git, args.from_ref, args.to_ref), args.depth),
});
