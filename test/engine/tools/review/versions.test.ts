import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { git, repository, scratch, writeFiles } from "../../../support/project.ts";
import { ids, toolsOn } from "../shop.ts";

function commit(root, files) {
  writeFiles(root, files);
  git(root, "add", "-A");
  git(root, "commit", "-qm", "work");
}
const reviewIn = (root, args = {}) => engineIn(root).tool("pr_context", args);
const breaks = ({ breaking }) =>
  breaking.map(({ id, change, sites }) => `${change} ${id} ${sites.map(({ file, line }) => `${file}:${line}`)}`);

/** The data of a review of `after`, written over a commit of `before`. `null` deletes a file. */
async function reviewOf(before, after) {
  const tool = toolsOn(before);
  for (const [path, content] of Object.entries(after)) {
    if (content === null) rmSync(join(tool.root, path));
    else writeFiles(tool.root, { [path]: content });
  }
  return (await tool("commit_context")).data;
}

test("a symbol that only moved or was reformatted is not modified", async () => {
  const data = await reviewOf(
    {
      "a.ts": [
        "export function tidy(a, b) { return join('x y', a, b) }",
        "export function spaced() { return 'x y' }",
        "export function traveller(n) { return n * 2 }",
        "export class Old { start() { return 1 } }",
        "export function gone() { return [] }",
      ],
      "a.py": "def flow(x):\n    if x:\n        a()\n        b()\ndef wrapped():\n    return f(1, 2)\n",
    },
    {
      "a.ts": [
        "export class Fresh { start() { return 1 } }",
        "export function spaced() { return 'x  y' }",
        "// Joins.",
        'export function tidy(\r\n  a,\r\n  b,\r\n) {\r\n  // why\r\n  return join("x y", a, b);\r\n}',
      ],
      "b.ts": "export function traveller(n) { return n * 2 }\nexport const born = 1;\n",
      "a.py": "def flow(x):\n    if x:\n        a()\n    b()\ndef wrapped():\n  return f(\n    1,\n    2,\n  )\n",
    },
  );
  expect({ ...data, modified: ids(data.modified), added: ids(data.added), removed: ids(data.removed) }).toMatchObject({
    modified: ["a.py#flow", "a.ts#spaced"],
    added: ["b.ts#born"],
    removed: ["a.ts#gone"],
    renamed: [{ id: "a.ts#Fresh", from: "a.ts#Old" }],
    moved: [{ id: "b.ts#traveller", from: "a.ts#traveller" }],
    breaking: [],
  });
  expect(ids(data.untested)).toEqual(["a.py#flow", "a.ts#spaced"]);
});

test("names what a TypeScript change leaves behind, and nothing that was brought along", async () => {
  const lib = (...lines) => ({ "lib.ts": lines });
  const user = (updated) => [
    'import { fee, optional, oldName, hidden, type Shape } from "./lib";',
    "export const stale = () => fee(1);",
    `export const updated = () => fee(${updated});`,
    "export const fine = () => optional(1);",
    "export const named = () => oldName();",
    "export const peeks = () => hidden();",
    "export class Square implements Shape { area() { return 1; } }",
    "export class Disc implements Shape { area() { return 1; } edge() { return 1; } }",
    "export const unrelated = (other) => other.oldName();",
  ];
  const data = await reviewOf(
    {
      ...lib(
        "export function fee(km: number) { return km; }",
        "export function optional(a) { return a; }",
        "export function oldName() { return 7; }",
        "export function hidden() {}",
        "export interface Shape { area(): number }",
      ),
      "user.ts": user("2"),
    },
    {
      ...lib(
        "export function fee(km: number, zone: string) { return km; }",
        "export function optional(a: number, b?: number, c = 1) { return a; }",
        "export function newName() { return 7; }",
        "function hidden() {}",
        "export interface Shape { area(): number; edge(): number; name?(): string }",
      ),
      "user.ts": user('2, "a"'),
    },
  );
  expect(breaks(data)).toEqual([
    "signature lib.ts#fee user.ts:2",
    "renamed lib.ts#oldName user.ts:1,user.ts:5",
    "hidden lib.ts#hidden user.ts:1,user.ts:6",
    "member lib.ts#Shape.edge user.ts:7",
  ]);
});

test("tells a call that cannot fit from one that a compiler must judge, and from one that is unharmed", async () => {
  const files = (isNew) => ({
    "lib.ts": [
      `export function renamed(${isNew ? "to" : "from"}: string) {}`,
      `export function picks({ a${isNew ? ", b" : ""} }: Options) {}`,
      `export function shorter(a: number${isNew ? "" : ", b?: number"}) {}`,
      `export function retyped(a: ${isNew ? "Name" : "string"}) {}`,
      isNew ? "" : "export function size() { return 1; }",
    ],
    "user.ts": [
      `import { picks, renamed, retyped, shorter${isNew ? "" : ", size"} } from "./lib";`,
      'renamed("a"); picks({ a: 1 }); shorter(1); retyped("a");',
      "shorter(1, 2);",
      isNew ? "for (const size of [1]) print(size);" : "print(size());",
    ],
    "loop.ts": 'import "./lib";\nfor (const size of [1]) print(size);\n',
    "lib.py": `def bake(${isNew ? "degrees" : "heat"}): pass\n`,
    "user.py": "from lib import bake\nbake(1)\nbake(heat=1)\n",
  });
  const data = await reviewOf(files(false), files(true));
  expect(breaks(data)).toEqual([
    "signature lib.py#bake user.py:3",
    "signature lib.ts#shorter user.ts:3",
    "signature lib.ts#retyped user.ts:2",
  ]);
  expect(data.breaking.map(({ certain }) => certain)).toEqual([true, true, false]);
});

test("names what a change in Go, Java or Python leaves behind", async () => {
  const files = (isNew) => ({
    "go.mod": "module m\n",
    "shape.go": `package m\ntype Shape interface {\n\tArea() int\n${isNew ? "\tEdge() int\n" : ""}}\n`,
    "box.go": "package m\ntype Box struct{}\nfunc (b Box) Area() int { return 1 }\nvar _ Shape = Box{}\n",
    "Pen.java": `class Pen {\n  void write(int a${isNew ? ", int b" : ""}) {}\n  void write(String a, String b, String c) {}\n}\n`,
    "Use.java": 'class Use {\n  void one(Pen p) { p.write(1); }\n  void two(Pen p) { p.write("", "", ""); }\n}\n',
    "oven.py": `class Oven:\n    def __init__(self${isNew ? ", heat" : ""}): pass\n${isNew ? "" : "    def cool(self): pass\n"}`,
    "bake.py":
      "from oven import Oven\ndef bake():\n    oven = Oven()\n    oven.cool()\ndef other(fan):\n    fan.cool()\n",
  });
  expect(breaks(await reviewOf(files(false), files(true))).sort()).toEqual([
    "member shape.go#Shape.Edge box.go:2",
    "removed oven.py#Oven.cool bake.py:4",
    "signature Pen.java#Pen.write(int a, int b) Use.java:2",
    "signature oven.py#Oven.__init__ bake.py:3",
  ]);
});

describe("versions", () => {
  const root = repository({ "a.ts": "export const a = () => 1;\n" });
  git(root, "branch", "-M", "main");
  git(root, "checkout", "-qb", "topic");
  commit(root, { "b.ts": "export const b = () => 2;\n" });
  git(root, "checkout", "-q", "main");
  commit(root, { "later.ts": "export const later = () => 3;\n" });
  git(root, "checkout", "-q", "--detach", "topic");
  writeFiles(root, { "staged.ts": "export const staged = () => 4;\n" });
  git(root, "add", "-A");
  writeFiles(root, { "ünt racked.ts": "export const untracked = () => 5;\n", "a.ts": "export const a = () => 1;\r\n" });

  test.each([
    ["pr_context", {}, ["b", "staged", "untracked"], []],
    ["pr_context", { base_ref: "main", head_ref: "topic" }, ["b"], []],
    ["commit_context", { staged_only: true }, ["staged"], []],
    ["diff_context", {}, ["staged", "untracked"], []],
    ["changelog", { from_ref: "topic", to_ref: "main" }, ["later"], ["b"]],
  ])("%s %j, on a detached head", async (tool, args, added, removed) => {
    const index = readFileSync(join(root, ".git/index"));
    const { data } = await engineIn(root).tool(tool, args);
    expect([data.added, data.removed].map((symbols) => symbols.map(({ name }) => name))).toEqual([added, removed]);
    expect(data.changed_files).not.toContain("a.ts");
    expect(readFileSync(join(root, ".git/index"))).toEqual(index);
  });

  test.each([
    ["--output=x", "invalid_ref"],
    ["nowhere", "unknown_ref"],
    ["main..topic", "unknown_ref"],
  ])("the ref %s is refused", async (base_ref, code) =>
    expect((await reviewIn(root, { base_ref })).data.problem.code).toBe(code),
  );

  test("a shallow clone is told what to fetch", async () => {
    const clone = scratch();
    git(clone, "clone", "-q", "--depth=1", "--no-single-branch", "--branch=topic", `file://${root}`, ".");
    expect((await reviewIn(clone, { base_ref: "main" })).text).toMatch(/no commit in common.*shallow clone/);
  });

  test("before the first commit all is new, and a plain folder is refused", async () => {
    const folder = writeFiles(scratch(), { "a.ts": "export function a() {}\n" });
    expect((await reviewIn(folder)).data.problem.code).toBe("no_repository");
    git(folder, "init", "-q");
    expect(ids((await reviewIn(folder)).data.added)).toEqual(["a.ts#a"]);
  });

  test("a submodule's files are compared like any other", async () => {
    const outer = repository({ "a.ts": "" });
    git(
      outer,
      "-c",
      "protocol.file.allow=always",
      "submodule",
      "add",
      "-q",
      repository({ "s.ts": "export const s = 1;\n" }),
      "sub",
    );
    commit(outer, {});
    expect((await reviewIn(outer)).data).toMatchObject({ added: [], not_compared: [] });
    writeFiles(outer, { "sub/s.ts": "export const s = 2;\n" });
    expect(ids((await reviewIn(outer)).data.modified)).toEqual(["sub/s.ts#s"]);
  });
});
