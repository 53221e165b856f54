import { findCheckout } from "../../../workspace/checkout.ts";
import * as is from "../results.ts";
import { NO_ARGUMENTS } from "../schema.ts";
import { defineTool } from "../tool.ts";

export const activeProject = defineTool<unknown>({
  name: "tracedecay_active_project",
  description:
    "Name the project that answers come from: its root, and its primary checkout if it is a linked worktree.",
  parameters: NO_ARGUMENTS,
  read_only: true,
  group: "project",
  policy: { everyday: true, summary: "The project root that answers come from." },
  result: is.object({ project_root: is.text }),
  run(_args, { project: { root, files } }) {
    const checkout = findCheckout(root);
    const isGit = checkout?.root === root;
    const primary = isGit ? checkout.primaryRoot : undefined;
    const kind = primary
      ? `a linked worktree of ${primary}, with its own index`
      : isGit
        ? "a git checkout"
        : "a plain folder";
    return {
      text: `Project: ${root} (${kind}), ${files.size} files indexed`,
      data: { project_root: root, is_git: isGit, primary_root: primary ?? null, files: files.size },
    };
  },
});
