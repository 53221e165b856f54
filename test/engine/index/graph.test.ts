import { expect, test } from "vitest";
import { engineIn } from "../../support/engine.ts";
import { git, repository, scratch, writeFiles } from "../../support/project.ts";

const projectWith = (files) => engineIn(writeFiles(scratch(), files));
const idsIn = (project, path) => project.inspect((view) => view.symbolsIn(path).map(({ id }) => id.slice(path.length)));
const callersOf = async (project, id) => (await project.graph()).incoming(id).map(({ source }) => source);

test("each use has its line and column", async () => {
  const { inspect } = projectWith({
    "oven.py": "def bake(): ...\n",
    "main.py": "from oven import bake\n\nx = [bake(),  bake()]\nbake()\n",
  });
  const sites = await inspect(async (project) => (await project.graph()).sitesOf("oven.py#bake"));
  const calls = sites.filter(({ relation }) => relation === "calls");
  expect(calls.map(({ file, line, column }) => `${file}:${line}:${column}`)).toEqual([
    "main.py:3:6",
    "main.py:3:15",
    "main.py:4:1",
  ]);
  expect(await inspect((project) => project.symbol("oven.py#bake"))).toMatchObject({ line: 1, column: 5 });
});

test("a new namesake moves no id, and no other form stands for one overload", async () => {
  const pen = (more) => `class Pen {\n${more}\n void write(int count) {}\n void write(String label) {}\n}`;
  const project = projectWith({ "Pen.java": pen("") });
  const find = (id) => project.inspect((view) => view.symbol(`Pen.java#${id}`)?.id.slice("Pen.java#".length));
  expect(await idsIn(project, "Pen.java")).toEqual(["#Pen", "#Pen.write(int count)", "#Pen.write(String label)"]);
  expect([await find("Pen.write"), await find("Pen.write~2")]).toEqual([undefined, undefined]);

  writeFiles(project.root, { "Pen.java": pen("void write() {}") });
  expect(await idsIn(project, "Pen.java")).toEqual([
    "#Pen",
    "#Pen.write()",
    "#Pen.write(int count)",
    "#Pen.write(String label)",
  ]);
  writeFiles(project.root, { "Pen.java": "class Pen { void write(int count) {} }" });
  expect([await find("Pen.write(int count)"), await find("Pen.write(String label)")]).toEqual(["Pen.write", undefined]);
});

test("namesakes of different kinds go by kind, and their members follow", async () => {
  const project = projectWith({ "a.ts": "interface Pen { write(): void }\nconst Pen = { write() {} };" });
  expect(await idsIn(project, "a.ts")).toEqual([
    "#Pen~interface",
    "#Pen~interface.write",
    "#Pen~variable",
    "#Pen~variable.write",
  ]);
});

test("a call on an unknown receiver reaches every namesake of its language, and the export says what it leaves out", async () => {
  const jobs = Array.from({ length: 30 }, (_, n) => [`jobs/j${n}.py`, `class Job${n}:\n    def run(self): ...\n`]);
  const project = projectWith({
    ...Object.fromEntries(jobs),
    "other.rb": "class Other\n  def run\n  end\nend\n",
    "loop.py": "def drain(job):\n    job.run()\n",
  });
  const callees = await project.inspect(async (view) => (await view.graph()).outgoing("loop.py#drain"));
  expect(callees.map(({ certain }) => certain)).toEqual(jobs.map(() => false));
  expect(await project.inspect((view) => callersOf(view, "jobs/j17.py#Job17.run"))).toEqual(["loop.py#drain"]);
  expect(await project.inspect((view) => callersOf(view, "other.rb#Other.run"))).toEqual([]);
  expect((await project.graph()).possibleCallsLeftOut).toBe(18);
});

test("lines that end in a lone CR are read as lines", async () => {
  const lines = ["# old", "def levy(): ...", "def total():", "    return levy()", ""];
  const [old, clean] = [projectWith({ "a.py": lines.join("\r") }), projectWith({ "a.py": lines.join("\n") })];
  expect(await old.graph()).toEqual(await clean.graph());
  expect((await old.tool("callers", { node_id: "levy" })).data.items[0].sites).toMatchObject([{ line: 4 }]);
});

test("a script is known by its first line", async () => {
  const project = projectWith({ "bin/deploy": "#!/usr/bin/env python3\ndef push(): ...\n", LICENSE: "def no(): ..." });
  expect(await project.inspect((view) => [[...view.files.keys()], view.skipped])).toEqual([["bin/deploy"], []]);
  writeFiles(project.root, { "bin/deploy": "#!/bin/sh\nship() { :; }\n" });
  expect(await idsIn(project, "bin/deploy")).toEqual(["#ship"]);
});

test("another version of the graph leaves the index as it was", async () => {
  const project = projectWith({ "oven.py": "def bake(): ...\n", "main.py": "from old import roast\nroast()\n" });
  const before = await project.graph();
  const older = new Map([
    ["old.py", Buffer.from("def roast(): ...\n")],
    ["oven.py", undefined],
  ]);
  const seen = await project.inspect((view) =>
    view.asIf(older, async (other) => [
      [...other.files.keys()],
      await callersOf(other, "old.py#roast"),
      other.read("old.py"),
    ]),
  );
  expect(seen).toEqual([["main.py", "old.py"], expect.arrayContaining(["main.py"]), "def roast(): ...\n"]);
  expect(await project.graph()).toEqual(before);
  writeFiles(project.root, { "old.py": "def roast(): ...\n" });
  expect(await project.inspect((view) => callersOf(view, "old.py#roast"))).toContain("main.py");
});

test("what one branch or worktree has parsed, no other parses again", async () => {
  const version = (name) =>
    Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`m${n}.py`, `def ${name}${n}(): ${name}${n}()\n`]));
  const main = engineIn(repository(version("first")));
  const parsedBy = async ({ tool }) => (await tool("status")).data.parsed;
  expect(await parsedBy(main)).toBe(12);
  const first = await main.graph();

  const second = engineIn(`${scratch()}/second`);
  git(main.root, "worktree", "add", "-q", "-b", "topic", second.root);
  expect(await parsedBy(second)).toBe(0);
  expect(await second.graph()).toEqual(first);

  git(writeFiles(second.root, version("later")), "commit", "-qam", "later");
  expect(await parsedBy(second)).toBe(12);
  git(main.root, "checkout", "-q", "--detach", "topic");
  expect(await parsedBy(main)).toBe(0);
  expect(await main.graph()).toEqual(await second.graph());
  expect((await main.tool("search", { query: "later3" })).text).toContain("m3.py");

  git(main.root, "checkout", "-q", "-");
  expect(await parsedBy(main)).toBe(0);
  expect(await main.graph()).toEqual(first);
});

test("extractions that nothing uses do not pile up", async () => {
  const project = projectWith({ "a.py": "" });
  const version = (round) => Object.fromEntries(Array.from({ length: 70 }, (_, n) => [`m${n}.json`, `{"v":${round}}`]));
  for (let round = 0; round < 6; round++) await engineIn(writeFiles(project.root, version(round))).graph();
  writeFiles(project.root, version(4));
  expect((await project.tool("status")).data.parsed).toBe(0);
  writeFiles(project.root, version(0));
  expect((await project.tool("status")).data.parsed).toBe(70);
});
