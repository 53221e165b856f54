import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, writeFiles } from "../../../support/project.ts";
import { ids, toolsOn } from "../../tools/shop.ts";

const flush = "/** Writes out the pending buffer. */\nexport function flushBuffer() {}\n";
const project = toolsOn({
  "disk/writer.ts": flush,
  "net/socket.ts": flush,
  "pages/[id]/view.ts": "export function renderBuffer() {}\n",
  "examples/app.ts": flush,
  "src/fixer.ts": "export function fix() { fix(); fix(); }\n",
  "src/quota.ts": 'export function admit() {\n  throw new Error("upload exceeds the tenant storage quota");\n}\n',
  "src/usage.ts": "export function tally(quota, storage, tenant, exceeds, upload) {}\n",
  "src/api.ts": 'import * as core from "./engine";\n/** Runs it again. */\nexport const replay = core.replay;\n',
  "src/engine.ts": "export function replay() {\n  return 1;\n}\n",
  "src/shape.ts": "export class Shape {}\nexport class Disc extends Shape {}\n",
  "src/søk.ts": "export function søkKłódka() {}\n",
  "test/shape.test.ts": 'import { Shape } from "../src/shape";\nnew Shape();\n',
  "limits.json": '{ "flushBuffer": "pending buffer", "listen_port": 8443 }\n',
});
const best = async (task, args) => (await project("context", { task, ...args })).data.symbols[0].id;

test.each([
  ["fix(net): flush the pending buffer", "net/socket.ts#flushBuffer"],
  ["writer: flush the pending buffer", "disk/writer.ts#flushBuffer"],
  ["the pending buffer is lost in net/socket.ts", "net/socket.ts#flushBuffer"],
  ["fix tally", "src/usage.ts#tally"],
  ["Cannot save\r\n\r\nIt says: upload exceeds the tenant storage quota", "src/quota.ts#admit"],
  ["No buffer\n    at admit (/srv/src/quota.ts:2:9)\n    at tally (/srv/src/usage.ts:1:1)", "src/quota.ts#admit"],
  [
    'The writer cannot flush its buffer\n  File "/srv/src/usage.ts", line 1, in tally\n  File "/srv/src/quota.ts", line 2, in admit',
    "src/quota.ts#admit",
  ],
  ["`replay` runs it again too early", "src/engine.ts#replay"],
  ["which port do we listen on", "limits.json#listen_port"],
  ["sok klodka", "src/søk.ts#søkKłódka"],
])("%j finds %s first", async (task, id) => expect(await best(task)).toBe(id));

test("source comes before samples and settings with the same words", async () => {
  const { data } = await project("search", { query: "flush the pending buffer" });
  expect(ids(data.results).slice(0, 2).sort()).toEqual(["disk/writer.ts#flushBuffer", "net/socket.ts#flushBuffer"]);
});

test.each([
  ["net", "net/socket.ts"],
  ["./examples/", "examples/app.ts"],
  ["**/sock*.ts", "net/socket.ts"],
  ["pages/[id]", "pages/[id]/view.ts"],
])("the path %s keeps both tools to %s", async (path, file) => {
  const { symbols } = (await project("context", { task: "flushBuffer", path })).data;
  const { results } = (await project("search", { query: "flushBuffer", path })).data;
  for (const found of [symbols, results]) expect([...new Set(found.map((symbol) => symbol.file))]).toEqual([file]);
});

test("a path that holds nothing is refused", async () => {
  expect(await project("context", { task: "buffer", path: "nowhere" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("nowhere"),
  });
});

test("a task that the project does not cover is weak, and has no code", async () => {
  const { text, data } = await project("context", { task: "renew the leader lease before the election upload" });
  expect(data).toMatchObject({ match: "weak", excerpts: [] });
  expect(text).toMatch(/^Weak match/);
  expect((await project("context", { task: "the storage quota" })).data.match).toBe("strong");
});

test("takes TraceDecay's lexical_anchors, mode and format", async () => {
  expect(await best("the storage quota", { lexical_anchors: ["tally"] })).toBe("src/usage.ts#tally");
  const { text } = await project("context", { task: "Shape", mode: "plan" });
  expect(text).toMatch(/extended by src\/shape\.ts#Disc[\s\S]*tested by test\/shape\.test\.ts/);
  const answer = await project("callers", { node_id: "tally", format: "json" });
  expect(JSON.parse(answer.text)).toEqual(answer.data);
});

test("says when a task was too long to read to its end", async () => {
  expect((await project("context", { task: `quota\n${"a.b/".repeat(50_000)}` })).text).toContain(
    "Only the first 20000",
  );
});

test("a new commit's words lead to its file, and reading the log starts no program of the repository's", async () => {
  const twins = toolsOn({ "a.ts": flush, "b.ts": flush });
  const first = async () => (await twins("context", { task: "flush loses data on shutdown" })).data.symbols[0].file;
  expect(await first()).toBe("a.ts");
  writeFiles(twins.root, { "b.ts": `${flush}\n`, ".git/spy": '#!/bin/sh\ntouch "$0.ran"\n' });
  git(twins.root, "commit", "-qam", "Keep data on shutdown");
  const signed = git(twins.root, "cat-file", "commit", "HEAD").replace(
    "\n\n",
    "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n\n",
  );
  writeFiles(twins.root, { ".git/signed": signed });
  git(twins.root, "update-ref", "HEAD", git(twins.root, "hash-object", "-wt", "commit", ".git/signed").trim());
  const spy = join(twins.root, ".git/spy");
  chmodSync(spy, 0o755);
  git(twins.root, "config", "log.showSignature", "true");
  git(twins.root, "config", "gpg.program", spy);
  expect(await first()).toBe("b.ts");
  expect(existsSync(`${spy}.ran`)).toBe(false);
});
