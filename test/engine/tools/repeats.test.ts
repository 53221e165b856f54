import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { findTool } from "../../../src/engine/api/find-tool.ts";
import { Repeats } from "../../../src/engine/api/repeats.ts";
import { engineIn } from "../../support/engine.ts";
import { git, repository, writeFiles } from "../../support/project.ts";

const root = repository({
  ".gitignore": "dist/\n",
  "oven.ts": 'import "./dist/parts/door";\nexport function warm() {}\n',
  "page.mustache": "{{cold}}\n",
});
const { tool } = engineIn(root);
const { run } = await findTool("diagnostics");

/** Whether the call had to run. It takes long enough to be saved, and each `Repeats` stands for a new process. */
async function hasToRun(repeats) {
  // A file that was written a moment ago has no stamp yet.
  await sleep(80);
  let hasRun = false;
  await engineIn(root).inspect((project) =>
    repeats.answer("diagnostics", { project, cwd: root }, async () => {
      hasRun = true;
      await sleep(110);
      return run({}, { project, cwd: root });
    }),
  );
  return hasRun;
}

test.each(
  Object.entries({
    "a source": () => writeFiles(root, { "tray.ts": "export function slide() {}\n" }),
    "a file that is not indexed": () => writeFiles(root, { "page.mustache": "{{warm}}\n" }),
    "an ignored file that an import names": () => writeFiles(root, { "dist/parts/door.js": "" }),
    "its removal": () => rmSync(join(root, "dist/parts/door.js")),
    "what is staged": () => git(root, "add", "-A"),
    "a commit": () => git(root, "commit", "-qm", "more"),
    "a new branch": () => git(root, "branch", "team/base"),
    "a moved branch": () => git(root, "branch", "-f", "team/base", "HEAD~"),
    "a fact": () => tool("fact_store_add", { content: "warm must run before slide" }),
  }),
)("a kept answer ends with %s", async (_, change) => {
  const repeats = new Repeats();
  await hasToRun(repeats);
  expect([await hasToRun(repeats), await hasToRun(new Repeats())]).toEqual([false, false]);
  await change();
  expect(await hasToRun(repeats)).toBe(true);
});
