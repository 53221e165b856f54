import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { Worker } from "../../../../src/engine/index/workers/worker.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

/** Stands in for a parser, since no real one hangs on demand. A file's name says how to misbehave. */
const MISBEHAVING = `
  import { existsSync, writeFileSync } from "node:fs";
  const marker = new URL("killed", import.meta.url);
  process.send("ready");
  process.on("message", ({ path }) => {
    if (path === "hang") for (;;);
    if (path === "crash") process.kill(process.pid, "SIGKILL");
    if (path.endsWith("-once") && !existsSync(marker)) {
      writeFileSync(marker, "");
      process.kill(process.pid, path === "killed-once" ? "SIGKILL" : "SIGSTOP");
    }
    process.send({ result: path });
  });`;

function parseAll(program, paths, seconds = 60) {
  const file = join(writeFiles(scratch(), { "child.mjs": program }), "child.mjs");
  const worker = new Worker(pathToFileURL(file));
  onTestFinished(() => worker.stop());
  return Promise.all(paths.map((path) => worker.run({ path }, seconds)));
}

test.each([
  ["crash", { failure: expect.stringContaining("crashed the parser"), isTransient: false }, undefined],
  ["hang", { failure: "took more than 2 s to parse", isTransient: false }, 2],
  ["paused-once", { result: "paused-once" }, 2],
  ["killed-once", { result: "killed-once" }, undefined],
])("a %s costs no other file", async (path, outcome, seconds) => {
  expect(await parseAll(MISBEHAVING, ["a", path, "b"], seconds)).toEqual([{ result: "a" }, outcome, { result: "b" }]);
});

test("blames no file when the process cannot start", async () => {
  const outcome = { failure: "the parser process did not start (exit code 3)", isTransient: true };
  expect(await parseAll("process.exit(3)", ["a", "b"])).toEqual([outcome, outcome]);
});
