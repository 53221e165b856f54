import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editorIn } from "../../support/edits.ts";
import { engineIn } from "../../support/engine.ts";
import { scratch, writeFiles } from "../../support/project.ts";

const project = (files) => editorIn(engineIn(writeFiles(scratch(), files)));

/** In each file, « and » enclose what `new_source` replaces; the last column is what must stand there afterwards. */
test.each([
  [
    "a.ts",
    "\uFEFF// é😀\r\n/** Doc. */\r\n«export function run() {}»\r\n",
    "export function run() {\n  go();\n}\n",
    "export function run() {\r\n  go();\r\n}",
  ],
  ["overloads.ts", "«function run(a: 1): void;\nfunction run(a) {}»\n", "function run() {}"],
  ["arrow.ts", "«export const run = () => 1;»\n", "export const run = () => 2;"],
  ["default.js", "«export default function run() {}»\n", "export default async function run() {}"],
  ["decorated.ts", "class A {\n  «@log\n  run() {}»\n}\n", "@trace\nrun() {}", "@trace\n  run() {}"],
  ["object.js", "export const o = {\n  «run() {},»\n  b: 1,\n};\n", "run(a) {},"],
  [
    "a.py",
    "# é😀\nclass A:\n    «@cache\n    def run(self):\n        pass»\n\nx = 1\n",
    "def run(self):\n    return 1\n",
    "def run(self):\n        return 1",
  ],
  ["a.go", "package a\n\n«// Old.\nfunc run() {}»\n", "// New.\nfunc run() int { return 1 }"],
  [
    "A.java",
    "class A {\n  «@Override\n  public void run() {}»\n}\n",
    "void run() {\n  go();\n}",
    "void run() {\n    go();\n  }",
  ],
  ["a.rs", "/// Doc.\n«#[inline]\npub fn run() {}»\n", "#[cold]\npub fn run() { go(); }"],
  ["a.cpp", "«template <class T>\nvoid run() {}»\n", "template <class U>\nvoid run() { go(); }"],
  ["struct.cpp", "«struct run { int a; };»\n", "struct run { int b; };"],
  ["a.rb", "class A\n  «def run\n  end»\nend\n", "def run\n  1\nend", "def run\n    1\n  end"],
  ["a.kt", "class A {\n    «private fun run() {}»\n}\n", "private fun run() = 1"],
  [
    "a.scala",
    "object A:\n  «def run(): Int =\n    1»\n\n  def b = 2\n",
    "def run(): Int =\n  2",
    "def run(): Int =\n    2",
  ],
  ["a.sh", "#!/bin/sh\n«run() {\n  :\n}»\n", "run() {\n  echo 1\n}"],
  ["a.json", '{\n  «"run": 1»,\n  "b": 2\n}\n', '"run": [\n  1\n]', '"run": [\n    1\n  ]'],
])("replaces a symbol in %s", async (path, marked, new_source, wanted = new_source) => {
  const { root, apply } = project({ [path]: marked.replace(/[«»]/g, "") });
  const { text } = await apply("replace_symbol", { symbol: "run", new_source });
  expect(readFileSync(join(root, path), "utf8")).toBe(marked.replace(/«.*»/s, wanted));
  expect(text.match(/Warning.*/)?.[0]).toEqual(
    path === "overloads.ts" ? expect.stringContaining("1 of its 2") : undefined,
  );
});

test.each([
  ["function run() {}", /run is no longer exported/],
  ["export function walk() {}", /run is no longer declared/],
  ["export function run() {", /a\.ts:\d does not parse/],
])("the preview of %j warns", async (new_source, warning) => {
  const { preview } = project({ "a.ts": "export function run() {}\n" });
  expect((await preview("replace_symbol", { symbol: "run", new_source })).text).toMatch(warning);
  expect((await preview("replace_symbol", { symbol: "run", new_source, verify: false })).text).not.toMatch(warning);
});

test.each([
  ["run", "ambiguous_symbol"],
  ["walk", "symbol_not_found"],
  ["a.ts", "not_a_symbol"],
])("refuses the symbol %s", async (symbol, code) => {
  const { preview } = project({ "a.ts": "function run() {}\n", "b.ts": "function run() {}\n" });
  expect((await preview("replace_symbol", { symbol, new_source: "" })).data.problem.code).toBe(code);
});

test.each([
  ["a.ts", "class A {\n  get p() { return 1; }\n  set p(v) {}\n}\n", "get p() { return 2; }"],
  [
    "a.py",
    "class A:\n    @property\n    def p(self): pass\n    @p.setter\n    def p(self, v): pass\n",
    "@property\ndef p(self): return 2",
  ],
])("a replacement that drops a setter in %s says so", async (path, text, new_source) => {
  const { tool } = engineIn(writeFiles(scratch(), { [path]: text }));
  const answer = await tool("replace_symbol", { symbol: "A.p", new_source, dry_run: true });
  expect(answer.text).toContain("p keeps 1 of its 2 declarations");
});
