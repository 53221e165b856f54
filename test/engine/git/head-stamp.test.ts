import { expect, test } from "vitest";
import { headOf } from "../../../src/engine/features/review/versions.ts";
import { headStampOf } from "../../../src/engine/git/head-stamp.ts";
import { Git } from "../../../src/engine/git/repository.ts";
import { git, repository, scratch } from "../../support/project.ts";

const commit = (root) => git(root, "commit", "--allow-empty", "-m", "More");
const MOVES = {
  "a commit": commit,
  "a reset": (root) => git(root, "reset", "--soft", "HEAD~1"),
  "a detached checkout": (root) => git(root, "checkout", "--detach", "HEAD~1"),
  "a commit whose ref is then packed": (root) => [commit(root), git(root, "pack-refs", "--all")],
  "a move of the branch from another worktree": (root) => {
    const other = scratch();
    git(root, "worktree", "add", "--detach", other, "HEAD~1");
    git(other, "update-ref", git(root, "symbolic-ref", "HEAD").trim(), "HEAD");
  },
};

test.each(Object.entries(MOVES))("HEAD is asked again after %s, also without a reflog", async (_, move) => {
  const root = repository({ "a.py": "" });
  git(root, "config", "core.logAllRefUpdates", "false");
  commit(root);
  git(root, "pack-refs", "--all");
  await expect.poll(() => headStampOf(root)).toBeTruthy();
  const before = await headOf(new Git(root));
  move(root);
  const id = git(root, "rev-parse", "HEAD").trim();
  expect(id).not.toBe(before.id);
  expect(await headOf(new Git(root))).toEqual({ kind: "commit", id });
});
