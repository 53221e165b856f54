import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generate } from "../../codegen/generate.ts";
import { fromEarlierHelp } from "../../codegen/sources.ts";
import { formatCatalog, readCatalog } from "../../src/catalog/file.ts";
import { knownTools } from "../../src/catalog/known.ts";
import { printingProgram, toolWith } from "../support/printing-program.ts";
import { PACKAGE_ROOT, scratch, writeFiles } from "../support/project.ts";
import { standin } from "../support/standin.ts";

const text = { type: "string" };
const run = (script, args, cwd) =>
  spawnSync(process.execPath, [join(PACKAGE_ROOT, script), ...args], { cwd, encoding: "utf8" });
const command = (...args) => run("codegen/main.ts", args, PACKAGE_ROOT);
const catalogIn = (out) => readCatalog(join(out, "catalog/tracedecay.json"));
const filesIn = (out) =>
  Object.fromEntries(globSync("**/*.*", { cwd: out }).map((path) => [path, readFileSync(join(out, path), "utf8")]));
const schemasFile = (entries, more = {}) =>
  join(writeFiles(scratch(), { "schemas.json": JSON.stringify(entries), ...more }), "schemas.json");

function expectToCompile(out) {
  const flags = ["--noEmit", "--strict", "--lib", "es2022"];
  const { stdout, status } = run(
    "node_modules/typescript/bin/tsc",
    [...flags, ...globSync("**/*.ts", { cwd: out })],
    out,
  );
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
}

test("the stand-in yields 230 tools whose types compile", () => {
  const out = scratch();
  const { status, stdout } = command("--bin", standin().bin, "--out", out);
  expect([status, stdout.includes("Skipped")]).toEqual([0, false]);
  const { source, tools } = catalogIn(out);
  expect(tools).toHaveLength(230);
  expect(tools.filter(({ name, read_only }) => read_only !== (knownTools().get(name)?.read_only === true))).toEqual([]);
  expect(source).toEqual({
    kind: "help",
    program: "tracedecay",
    version: expect.stringMatching(/^1\.0\.0-beta\.59\+/),
  });
  expect(formatCatalog(fromEarlierHelp(catalogIn(out)).catalog)).toBe(filesIn(out)["catalog/tracedecay.json"]);
  writeFiles(out, {
    "use.ts": [
      'import type { CallersArgs } from "./src/generated/tracedecay-types.js";',
      'export const page: CallersArgs = { node_id: "n", meta: { projection: "evidence", order: "relevance", cursor: "c" } };',
      "// @ts-expect-error node_id is required",
      "export const none: CallersArgs = {};",
    ],
  });
  expectToCompile(out);
}, 300_000);

test("awkward schemas compile, and an unusable one is named", async () => {
  const out = scratch();
  const tree = { type: "object", properties: { children: { type: "array", items: { $ref: "#/$defs/Tree" } } } };
  const entries = [
    toolWith("a_b", { "x-y": { ...text, description: "*/ <b>|</b>" }, constructor: true, id: text, title: text }),
    toolWith("a-b", { map: { type: "object", properties: { n: { type: "integer" } }, additionalProperties: text } }),
    toolWith("3d", {}, { parameters: { properties: { tree: { $ref: "#/$defs/Tree" } }, $defs: { Tree: tree } } }),
    toolWith(
      "either",
      {},
      { parameters: { oneOf: ["id", "name"].map((key) => ({ properties: { [key]: text }, required: [key] })) } },
    ),
    toolWith("bare", {}, { parameters: undefined }),
    toolWith("faulty", { n: { type: "integer", minimum: "one" } }),
  ];
  const { report } = await generate({ schemas: schemasFile(entries, { "package.json": '{"version":"3.1.0"}' }), out });
  expect(report).toContain("Skipped tracedecay_faulty: its schema is faulty");
  expect(catalogIn(out)).toMatchObject({ source: { kind: "schemas", version: "3.1.0" }, tools: { length: 5 } });
  expect(filesIn(out)["docs/tools/tracedecay.md"]).toContain("| `x-y` | `string` |  | \\*/ \\<b>\\|\\</b> |");
  expectToCompile(out);
});

test("an upgrade is reported, with a tool that began to mutate first", async () => {
  const out = scratch();
  const reader = (name, properties) => toolWith(name, properties, { read_only: true });
  await generate({
    schemas: schemasFile([reader("search", { a: text, b: text }), reader("grep"), reader("old")]),
    out,
  });
  const upgraded = [reader("search", { a: { type: "integer" }, c: text }), toolWith("grep"), toolWith("fresh")];
  const { report } = await generate({ schemas: schemasFile(upgraded), out });
  expect(report.split("\n").slice(1, 11)).toEqual([
    "  !! NOW MUTATING, was read-only (1):",
    "    tracedecay_grep",
    "  Added (1):",
    "    tracedecay_fresh (mutating)",
    "  Removed (1):",
    "    tracedecay_old",
    "  Parameters changed (3):",
    "    tracedecay_search: a was (string, optional) and is (integer, optional)",
    "    tracedecay_search: removed b",
    "    tracedecay_search: added c (string, optional)",
  ]);
});

test("a catalog that was read from help follows the known facts", () => {
  const tools = [
    toolWith("grep"),
    toolWith("str_replace", {}, { read_only: true }),
    toolWith("unknown", {}, { read_only: true }),
  ];
  const { catalog } = fromEarlierHelp({ format: 1, source: { kind: "help", program: "tracedecay" }, tools });
  expect(catalog.tools.map(({ read_only }) => read_only)).toEqual([true, false, false]);
});

test("with both sources, the binary lists the tools and schemas.json describes them", async () => {
  const out = scratch();
  const bin = printingProgram([toolWith("search"), toolWith("grep")]);
  const { report } = await generate({ bin, schemas: schemasFile([toolWith("search"), toolWith("stale")]), out });
  expect(catalogIn(out).tools).toMatchObject([
    { name: "tracedecay_grep", read_only: true },
    { name: "tracedecay_search", read_only: false },
  ]);
  expect(report).toContain("Skipped tracedecay_stale: the binary does not list it");
});

test("output does not depend on the order of tools, and --check fails only when it is stale", async () => {
  const [entries, out] = [[toolWith("b"), toolWith("a")], scratch()];
  await generate({ schemas: schemasFile(entries), out });
  const page = "docs/tools/tracedecay.md";
  const check = () => command("--schemas", schemasFile(entries.toReversed()), "--out", out, "--check");
  writeFiles(out, { [page]: filesIn(out)[page].replaceAll("\n", "\r\n") });
  expect(check().status).toBe(0);
  writeFiles(out, { [page]: "edited" });
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringContaining(`Stale: ${page}`) });
  expect(filesIn(out)[page]).toBe("edited");
});

test("a hand-written catalog gets its types, table and page, and the folder compiles by itself", async () => {
  const tools = [toolWith("", { query: text }, { name: "sample_explore" })];
  const written = JSON.stringify({ format: 1, source: { kind: "hand-written", program: "sample" }, tools });
  const out = writeFiles(scratch(), { "catalog/sample.json": written });
  await generate({ out });
  expect(filesIn(out)).toMatchObject({
    "catalog/sample.json": written,
    "src/generated/sample-types.ts": expect.stringContaining("export interface SampleExploreArgs"),
    "src/generated/sample-tools.ts": expect.stringContaining("export const SAMPLE_TOOLS"),
    "docs/tools/sample.md": expect.stringContaining("### `sample_explore`"),
    "src/generated/builtin-types.ts": expect.stringContaining("export interface SourceBodyArgs"),
  });
  expectToCompile(out);
});

describe("an error leaves the old files untouched", () => {
  const entries = [toolWith("a"), toolWith("b")];
  test.each([
    [{ tool: "garbage" }, /does not parse: it has no "Available tools" header/],
    [{ tool: "Available tools (3; TraceDecay 2), run\n\n[all]\n  a  A\n" }, /counts 3 tools, but it lists 1/],
    [{ "tool b --help": "garbage" }, /Cannot read the help of tracedecay_b/],
  ])("%j", async (outputs, message) => {
    const out = scratch();
    await generate({ bin: printingProgram([toolWith("earlier")]), out });
    const before = filesIn(out);
    await expect(generate({ bin: printingProgram(entries, outputs), out })).rejects.toThrow(message);
    expect(filesIn(out)).toEqual(before);
  });

  test.each([
    [["--bin", "/no/such/program"], "There is no program at /no/such/program"],
    [["--bin="], "--bin needs a path"],
    [["--schemas", "/no/such/file"], "Cannot read /no/such/file"],
    [["--frobnicate"], "Usage: npm run generate"],
  ])("%j", (args, message) => {
    const out = scratch();
    expect(command(...args, "--out", out)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(filesIn(out)).toEqual({});
  });
});
