import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Git } from "../../../src/engine/git/repository.ts";
import { git, repository, scratch, writeFiles } from "../../support/project.ts";

function twoCommits() {
  const root = repository({ "src/price.ts": "export const price = 1;\n" });
  writeFiles(root, { "src/price.ts": "export const price = 2;\n" });
  git(root, "commit", "-qam", "raise");
  return root;
}

async function readEarlier(root) {
  const reader = new Git(root);
  const ids = await reader.list(["ls-tree", "-r", "-z", "--object-only", "HEAD~"]);
  return [...(await reader.blobs(ids)).values()].join();
}

test.each(["tree:0", "blob:none"])(
  "a clone with the filter %s is told what to fetch, and that helps",
  async (filter) => {
    const origin = twoCommits();
    git(origin, "config", "uploadpack.allowFilter", "true");
    const clone = scratch();
    git(clone, "clone", "-q", `--filter=${filter}`, pathToFileURL(origin).href, ".");
    await expect(readEarlier(clone)).rejects.toThrow(/partial clone.*git diff --stat/);
    git(clone, "diff", "--stat", "--merge-base", "HEAD~");
    expect(await readEarlier(clone)).toContain("price = 1");
  },
);

test("a damaged repository is told to check itself", async () => {
  const root = twoCommits();
  const tree = git(root, "rev-parse", "HEAD~:src").trim();
  rmSync(join(root, ".git/objects", tree.slice(0, 2), tree.slice(2)));
  await expect(readEarlier(root)).rejects.toThrow(/git fsck/);
});
