import { spawnSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT, scratch, writeFiles } from "../support/project.ts";

const START_BOTH = `import "./bin/prepare-process.mjs";
const { forkModule, startWorker } = await import("./src/process/own-code.ts");
const module = new URL("./src/child.ts", import.meta.url);
forkModule(module, { nodeFlags: ["--liftoff-only"] }).on("message", (word) => console.log(word));
startWorker(module).on("message", (word) => console.log(word));`;

const childSaying = (word) => `import { parentPort } from "node:worker_threads";
const word: string = "${word}";
if (parentPort) parentPort.postMessage(word);
else process.send?.(word, () => process.exit());`;

test.each([
  ["with", ""],
  ["without", "--no-experimental-strip-types"],
])("under node_modules, %s type stripping, a child and a worker run the current source", (_, NODE_OPTIONS) => {
  const root = join(scratch("a b"), "node_modules/pi-tracedecay");
  for (const part of ["package.json", "bin", "src/process", "src/workspace"])
    cpSync(join(PACKAGE_ROOT, part), join(root, part), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"));
  for (const word of ["old", "new"]) {
    writeFiles(root, { "start.mjs": START_BOTH, "src/child.ts": childSaying(word) });
    const run = spawnSync(process.execPath, ["start.mjs"], { cwd: root, env: { NODE_OPTIONS }, encoding: "utf8" });
    expect(run).toMatchObject({ stdout: `${word}\n${word}\n`, stderr: "", status: 0 });
  }
});
