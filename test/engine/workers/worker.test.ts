import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { Parser } from "../../../src/engine/workers/worker.ts";
import { scratch, writeFiles } from "../../support/project.ts";

/** Stands in for a parser, since no real one hangs on demand. A file's name says how to misbehave. */
const MISBEHAVING = `
  import { existsSync, writeFileSync } from "node:fs";
  const marker = new URL("killed", import.meta.url);
  process.send("ready");
  process.on("message", ({ path }) => {
    if (path === "hang") for (;;);
    if (path === "crash") process.kill(process.pid, "SIGKILL");
    if (path === "killed-once" && !existsSync(marker)) {
      writeFileSync(marker, "");
      process.kill(process.pid, "SIGKILL");
    }
    process.send({ parsed: path });
  });`;

function parseAll(program, paths, timeoutMs = 60_000) {
  const file = join(writeFiles(scratch(), { "child.mjs": program }), "child.mjs");
  const parser = new Parser(pathToFileURL(file), timeoutMs);
  onTestFinished(() => parser.stop());
  return Promise.all(paths.map((path) => parser.parse({ path, content: new Uint8Array() })));
}

test.each([
  ["crash", { failure: expect.stringContaining("crashed the parser") }, undefined],
  ["hang", { failure: "took more than 3 s to parse", isTransient: false }, 3000],
  ["killed-once", { parsed: "killed-once" }, undefined],
])("a %s costs no other file", async (path, outcome, timeoutMs) => {
  expect(await parseAll(MISBEHAVING, ["a", path, "b"], timeoutMs)).toEqual([{ parsed: "a" }, outcome, { parsed: "b" }]);
});

test("blames no file when the process cannot start", async () => {
  const outcome = { failure: "the parser process did not start (exit code 3)", isTransient: true };
  expect(await parseAll("process.exit(3)", ["a", "b"])).toEqual([outcome, outcome]);
});
