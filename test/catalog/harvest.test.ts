import { join } from "node:path";
import { expect, test } from "vitest";
import { harvestTools, listTools, readVersion } from "../../src/catalog/harvest.ts";
import { allSpecs } from "../../src/engine/tools/registry.ts";
import { printingProgram, toolWith } from "../support/printing-program.ts";
import { ENGINE_BIN, scratch } from "../support/project.ts";

const SPECS = await allSpecs();

test("known facts are merged in, and each faulty tool is named", async () => {
  const long = "x".repeat(70);
  const entries = [
    toolWith("search"),
    toolWith("fresh"),
    toolWith(long),
    toolWith("odd", { $x: {} }),
    toolWith("torn"),
  ];
  const program = { file: printingProgram(entries, { "tool torn --help": "garbage" }) };
  const { version, names } = await listTools(program);
  const progress = [];
  const { tools, skipped } = await harvestTools(program, names, { onProgress: (...step) => progress.push(step) });

  expect([version, await readVersion(program)]).toEqual(["2.0.0+abc", "2.0.0+abc"]);
  expect(tools).toMatchObject([
    { name: "tracedecay_fresh", read_only: false },
    { name: "tracedecay_search", read_only: true, group: "code search", description: "Runs search." },
  ]);
  expect(skipped.map(({ name, unread }) => [name, unread])).toEqual([
    ["tracedecay_torn", true],
    [`tracedecay_${long}`, undefined],
    ["tracedecay_odd", undefined],
  ]);
  expect(progress).toEqual([1, 2, 3, 4, 5].map((done) => [done, 5]));
});

test("an abort rejects instead of giving half a catalog", async () => {
  const entries = ["a", "b", "c"].map((name) => toolWith(name));
  const controller = new AbortController();
  const options = { concurrency: 1, signal: controller.signal, onProgress: () => controller.abort() };
  const names = entries.map(({ name }) => name);
  await expect(harvestTools({ file: printingProgram(entries) }, names, options)).rejects.toThrow(/abort/i);
});

test("a missing program and a failing one read differently", async () => {
  await expect(listTools({ file: join(scratch(), "gone") })).rejects.toThrow("could not be started (ENOENT)");
  const failing = { file: process.execPath, args: ["-e", "console.error('no licence'); process.exit(3)"] };
  await expect(listTools(failing)).rejects.toThrow("ended with exit code 3: no licence");
});

test("the engine gives its entries whole", async () => {
  const engine = { file: process.execPath, args: [ENGINE_BIN] };
  expect((await listTools(engine)).names.sort()).toEqual(SPECS.map(({ name }) => name).sort());
  const sample = SPECS.filter(({ name }) => ["tracedecay_context", "mindplace_query"].includes(name));
  const names = sample.map(({ name }) => name);
  expect(await harvestTools(engine, names)).toEqual({ tools: sample, skipped: [] });
});
