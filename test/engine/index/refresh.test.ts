import { rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Engine } from "../../../src/engine/api/engine.ts";
import { LIMITS } from "../../../src/engine/base/limits.ts";
import { engineIn } from "../../support/engine.ts";
import { git, repository, scratch, writeFiles } from "../../support/project.ts";

const projectWith = (files) => engineIn(writeFiles(scratch(), files));
const idsIn = async ({ graph }) => (await graph()).nodes.map((node) => node.id);

test("parses only what has other content, and the generation follows the content", async () => {
  const { root, tool } = projectWith({ "a.ts": "function a() {}", "b.ts": "function b() {}" });
  const first = (await tool("status")).data;
  expect(first).toMatchObject({ parsed: 2, files: 2, symbols: 2, languages: { typescript: 2 } });
  writeFiles(root, { "a.ts": "function a() {}" });
  expect((await tool("status")).data).toMatchObject({ parsed: 0, generation: first.generation });
  writeFiles(root, { "a.ts": "function c() {}" });
  const changed = (await tool("status")).data;
  expect(changed.parsed).toBe(1);
  expect(changed.generation).not.toBe(first.generation);
});

test("sees every edit that keeps the size and the modification time", async () => {
  const project = projectWith({ "a.ts": "function f_() {}" });
  const { mtime } = statSync(join(project.root, "a.ts"));
  for (let round = 0; round < 10; round++) {
    utimesSync(join(writeFiles(project.root, { "a.ts": `function f${round}() {}` }), "a.ts"), mtime, mtime);
    expect(await idsIn(project)).toEqual(["a.ts", `a.ts#f${round}`]);
  }
});

test("names each file that it skips, and does not try it again until it changes", async () => {
  const { root, tool } = projectWith({
    "good.ts": "function good() {}",
    "broken.ts": "function broken( {",
    "huge.ts": "// filler\n".repeat(LIMITS.fileBytes / 9),
    "video.ts": Buffer.alloc(500),
    "bundle.js": "var a=1;".repeat(5000),
    "deep.ts": `x = ${"x=>".repeat(200_000)}1`,
  });
  const { text, data } = await tool("status");
  expect(data.skipped).toEqual([
    { path: "broken.ts", reason: expect.stringContaining("syntax error at line 1") },
    { path: "bundle.js", reason: "is minified" },
    { path: "deep.ts", reason: expect.stringContaining("nested too deeply") },
    { path: "huge.ts", reason: expect.stringContaining("too large") },
    { path: "video.ts", reason: expect.stringContaining("binary") },
  ]);
  expect(text).toContain("bundle.js is minified");
  expect((await tool("status")).data).toMatchObject({ parsed: 0, skipped: data.skipped });
  writeFiles(root, { "deep.ts": "x = []" });
  expect((await tool("status")).data.skipped).toHaveLength(4);
});

test("an import is no longer broken once a build has made its ignored target", async () => {
  const { root, tool } = projectWith({ ".gitignore": "made/", "a.ts": 'import "./made/client";' });
  expect((await tool("diagnostics")).data.total).toBe(1);
  writeFiles(root, { "made/client.ts": "" });
  expect((await tool("diagnostics")).data.total).toBe(0);
});

test("a byte order mark, CRLF and odd names change nothing", async () => {
  const lines = ["// 注释", "export function constructor() {}", "export function __proto__() { constructor(); }"];
  const clean = await projectWith({ "a #1/示例.ts": lines }).graph();
  expect(clean.edges).toContainEqual(
    expect.objectContaining({ target: "a #1/示例.ts#constructor", relation: "calls" }),
  );
  expect(await projectWith({ "a #1/示例.ts": `\uFEFF${lines.join("\r\n")}` }).graph()).toEqual(clean);
});

test.each([
  ["MAIN.TS", "function a(): void { b(); }\nfunction b() {}"],
  ["MAIN.CPP", "void b() {}\nvoid a() { b(); }"],
])("the case of the ending of %s does not matter", async (path, text) => {
  const { edges } = await engineIn(repository({ [path]: text })).graph();
  expect(edges).toContainEqual({
    source: `${path}#a`,
    target: `${path}#b`,
    relation: "calls",
    confidence: "EXTRACTED",
  });
});

test("the last file leaves nothing behind", async () => {
  const project = projectWith({ "a.ts": "function a() { a(); }" });
  await project.graph();
  rmSync(join(project.root, "a.ts"));
  expect(await project.graph()).toEqual({ format: 1, nodes: [], edges: [] });
});

test("a worktree has its own index, and a link to a project is that project", async () => {
  const root = repository({ "a.ts": "" });
  git(root, "worktree", "add", "-q", ".wt/x");
  const worktree = engineIn(writeFiles(join(root, ".wt/x"), { "b.ts": "" }));
  expect(await idsIn(engineIn(root))).toEqual(["a.ts"]);
  expect(await idsIn(worktree)).toEqual(["a.ts", "b.ts"]);
  const link = join(scratch(), "link");
  symlinkSync(worktree.root, link);
  expect((await engineIn(link).tool("active_project")).data).toMatchObject({
    project_root: worktree.root,
    primary_root: root,
  });
});

test.each(["../secret.txt", "link.txt", "folder/secret.txt"])("does not read %s, which is outside", async (path) => {
  const outer = writeFiles(scratch(), { "secret.txt": "", "project/a.ts": "" });
  symlinkSync(join(outer, "secret.txt"), join(outer, "project/link.txt"));
  symlinkSync(outer, join(outer, "project/folder"));
  await expect(engineIn(join(outer, "project")).inspect((project) => project.read(path))).rejects.toThrow(
    "outside the project",
  );
});

test("never cuts a file's new text at a symbol's old place", async () => {
  const cwd = writeFiles(scratch(), { "a.ts": "function kept() {}" });
  const engine = new Engine();
  const request = { cwd, exclude: [], rescan: false, tool: "tracedecay_source_body", args: { node_id: "kept" } };
  await engine.call(request);
  await engine.call({ ...request, rescan: true });
  writeFiles(cwd, { "a.ts": "const moved = 1;\nfunction kept() {}" });
  expect((await engine.call(request)).structuredContent).toMatchObject({ start_line: 2, body: "function kept() {}" });
  engine.close();
});
