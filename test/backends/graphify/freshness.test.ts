import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { Freshness } from "../../../src/backends/graphify/freshness.ts";
import { findOutput } from "../../../src/backends/graphify/output.ts";
import { repository, scratch, writeFiles } from "../../support/project.ts";

const FILES = { "a.py": "a = 1\r\n", "lib/示例 b.ts": "export {}", "notes.md": "x", ".gitignore": "local/\n" };
const hashedRow = (file) => ({ ast_hash: createHash("md5").update(readFileSync(file)).digest("hex") });
/** File times move in steps of a few milliseconds. */
const tick = () => setTimeout(25);

async function built(root = repository(FILES), entryOf = (path) => [path, hashedRow(join(root, path))]) {
  const manifest = JSON.stringify(Object.fromEntries(["a.py", "lib/示例 b.ts", "notes.md"].map(entryOf)));
  const rebuild = async () => {
    await tick();
    writeFiles(root, { "graphify-out/manifest.json": manifest });
    await tick();
  };
  writeFiles(root, { "graphify-out/graph.json": "{}" });
  await rebuild();
  const freshness = new Freshness(findOutput(root, root), new AbortController().signal);
  const check = (witness = {}) => freshness.check({ startedAt: 0, updatedAt: 0, written: [], ...witness });
  return { root, rebuild, check };
}

test.each([
  ["nothing", () => {}, []],
  ["an edit", (root) => writeFiles(root, { "lib/示例 b.ts": "export const b = 1" }), ["lib/示例 b.ts"]],
  ["the same content again", (root) => writeFiles(root, FILES), []],
  ["a new file", (root) => writeFiles(root, { "c.go": "package c" }), ["c.go"]],
  ["a deleted folder", (root) => rmSync(join(root, "lib"), { recursive: true }), ["lib/示例 b.ts"]],
  ["a rename", (root) => renameSync(join(root, "a.py"), join(root, "z.py")), ["a.py", "z.py"]],
  ["a document", (root) => writeFiles(root, { "notes.md": "y" }), []],
  [
    "files that graphify skips",
    (root) =>
      writeFiles(root, {
        ".graphifyignore": "\uFEFFgen/\r\n",
        "gen/x.ts": "",
        "local/x.ts": "",
        "node_modules/x/index.js": "",
        "package-lock.json": "{}",
        "graphify-out/cache/x.json": "{}",
      }),
    [],
  ],
])("after %s", async (_name, change, changed) => {
  const { root, check, rebuild } = await built();
  change(root);
  expect(await check()).toEqual({ changed, isFlagged: false });
  await rebuild();
  expect((await check()).changed).toEqual([]);
});

test("undoing an edit makes the graph current again", async () => {
  const { root, check } = await built();
  writeFiles(root, { "a.py": "a = 2" });
  expect((await check()).changed).toEqual(["a.py"]);
  await tick();
  writeFiles(root, FILES);
  expect((await check()).changed).toEqual([]);
});

test("outside git, a new file is known from the tool that wrote it", async () => {
  const { root, check } = await built(writeFiles(scratch(), FILES));
  const elsewhere = writeFiles(scratch(), { "far.py": "" });
  writeFiles(root, { "new.py": "", "a.py": "a = 2" });
  const written = [join(root, "new.py"), join(elsewhere, "far.py")];
  expect((await check({ written })).changed).toEqual(["a.py", "new.py"]);
});

test("an early manifest, with absolute paths and no hashes, is compared by time", async () => {
  const root = repository(FILES);
  const { check } = await built(root, (path) => [join(root, path), 1700000000.5]);
  expect((await check()).changed).toEqual([]);
  writeFiles(root, { "a.py": "a = 2" });
  expect((await check({ startedAt: Date.now() + 1000 })).changed).toEqual(["a.py"]);
});

test.each(['{"a.py": {', "[]", '{"../outside.py": {}, "a.py/under.py": null}'])(
  "a manifest of %s is harmless",
  async (text) => {
    const { root, check } = await built();
    writeFiles(root, { "graphify-out/manifest.json": text });
    await tick();
    writeFiles(root, { "lib/new.py": "" });
    expect((await check()).changed).toEqual(["lib/new.py"]);
  },
);

test("the flag counts until a later build or update, even if graphify leaves it", async () => {
  const { root, check } = await built();
  const flag = join(writeFiles(root, { "graphify-out/needs_update": "1" }), "graphify-out/needs_update");
  expect((await check()).isFlagged).toBe(true);
  expect((await check({ updatedAt: Date.now() + 10 })).isFlagged).toBe(false);
  const aMinuteAgo = new Date(Date.now() - 60_000);
  utimesSync(flag, aMinuteAgo, aMinuteAgo);
  expect((await check()).isFlagged).toBe(false);
});

test("the nearest output folder inside the project wins, and a file of that name is none", () => {
  const top = writeFiles(scratch(), { "graphify-out/graph.json": "{}", "app/graphify-out": "a file" });
  const deep = join(top, "app/src");
  mkdirSync(deep);
  expect(findOutput(deep, top)?.root).toBe(top);
  expect(findOutput(deep, join(top, "app"))).toBeUndefined();
});
