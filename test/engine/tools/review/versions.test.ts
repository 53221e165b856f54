import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../../src/engine/base/limits.ts";
import { newBreaks } from "../../../../src/engine/features/review/compare.ts";
import { Git } from "../../../../src/engine/git/repository.ts";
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

test("a base of saved texts blames only what came after it", async () => {
  const root = repository({ "a.py": "def lift(): pass\ndef drop(): pass\n", "b.py": "import a\na.lift()\na.drop()\n" });
  const { inspect } = engineIn(root);
  const texts = { "a.py": "def drop(): pass\n", "c.py": "from a import drop\n\ndrop()\n" };
  writeFiles(root, texts);
  const saved = new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));
  const base = { kind: "commit", id: git(root, "rev-parse", "HEAD").trim(), saved };
  const since = () => inspect((project) => newBreaks(project, new Git(root), { base, head: { kind: "disk" } }));
  expect(await since()).toEqual([]);
  writeFiles(root, { "a.py": "def drop(height): pass\n" });
  const sites = [
    { file: "b.py", line: 3 },
    { file: "c.py", line: 3 },
  ];
  const [found, ...others] = await since();
  expect([found, others]).toMatchObject([
    { certain: true, message: "needs `height`, which these calls lack", sites },
    [],
  ]);
  writeFiles(root, { "c.py": "from a import drop\ndrop()\n" });
  expect((await since())[0].key).toBe(found.key);
});

test("a head of saved texts is judged in place of the files on disk", async () => {
  const root = repository({
    "a.py": "def lift(): pass\n",
    "b.py": "import a\na.lift()\n",
    "c.py": "import a\na.lift()\n",
  });
  const base = { kind: "commit", id: git(root, "rev-parse", "HEAD").trim() };
  const saved = new Map([
    ["a.py", Buffer.from("def lift(height): pass\n")],
    ["c.py", undefined],
  ]);
  const found = await engineIn(root).inspect((project) =>
    newBreaks(project, new Git(root), { base, head: { ...base, saved } }),
  );
  expect(found).toMatchObject([{ kind: "signature", sites: [{ file: "b.py", line: 2 }] }]);
});

test("a file that is too large in either version is named as not compared", async () => {
  const large = `// ${"x".repeat(LIMITS.fileBytes)}\n`;
  const data = await reviewOf({ "a.tpl": large, "b.tpl": "1" }, { "a.tpl": "1", "b.tpl": large });
  expect(JSON.stringify(data.not_compared)).toMatch(/a\.tpl.*too large.*b\.tpl.*too large/);
});

test("a symbol that is only exported is modified, and one of two alike is not taken for the other", async () => {
  const data = await reviewOf(
    { "a.ts": "function shy() {}\nfunction one() { return 1 }\nfunction two() { return 1 }\nexport {};\n" },
    { "a.ts": "function shy() {}\nfunction three() { return 1 }\nexport { shy };\n" },
  );
  expect([ids(data.modified), ids(data.removed), data.renamed]).toEqual([["a.ts#shy"], ["a.ts#one", "a.ts#two"], []]);
});

test("a namesake with other code in another file is no move", async () => {
  const data = await reviewOf(
    { "a.py": "def run(): return 1\n" },
    { "a.py": "", "b.py": "def run(a, b, c): raise Stuck([a + b] * c)\n" },
  );
  expect([ids(data.removed), data.moved]).toEqual([["a.py#run"], []]);
});

test("a submodule that is not checked out is named when its commit changes", async () => {
  const root = repository({ "a.ts": "" });
  for (const digit of "12") {
    git(root, "update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},sub`);
    git(root, "commit", "-qm", "work");
  }
  const { data } = await engineIn(root).tool("changelog", { from_ref: "HEAD~1", to_ref: "HEAD" });
  expect(JSON.stringify(data.not_compared)).toContain("is a submodule that changed");
  expect((await engineIn(root).tool("commit_context")).data.not_compared).toEqual([]);
});

test("the default branch is the one that the remote names", async () => {
  const origin = repository({ "a.ts": "" });
  git(origin, "branch", "-M", "stable");
  const clone = scratch();
  git(clone, "clone", "-q", origin, ".");
  writeFiles(clone, { "a.ts": "export const a = 1;\n" });
  expect((await reviewIn(clone)).text).toContain("fork from origin/stable");
});

test("staged work with an open conflict is refused", async () => {
  const root = repository({ "a.ts": "1" });
  git(root, "checkout", "-qb", "topic");
  commit(root, { "a.ts": "2" });
  git(root, "checkout", "-q", "-");
  commit(root, { "a.ts": "3" });
  expect(() => git(root, "merge", "topic")).toThrow();
  expect((await engineIn(root).tool("commit_context", { staged_only: true })).data.problem.code).toBe("unmerged");
});

test("breaks are found between two commits, whatever is on disk", async () => {
  const root = repository({ "a.ts": "export const a = () => 1;\n", "b.ts": 'import { a } from "./a";\na();\n' });
  commit(root, { "a.ts": "export const other = [];\n" });
  commit(root, { "b.ts": "export {};\n" });
  const { data } = await engineIn(root).tool("changelog", { from_ref: "HEAD~2", to_ref: "HEAD~1" });
  expect(breaks(data)).toEqual(["removed a.ts#a b.ts:1,b.ts:2"]);
});

test("a file that a filter or git's ident rewrote is unchanged, and no filter runs to tell", async () => {
  const files = {
    "secret.py": "def hidden(): pass\n",
    "about.py": "def build(): return '$Id$'\ndef age(): return 1\n",
  };
  const root = repository({ ...files, ".gitattributes": "secret.py filter=shout\nabout.py ident\n" });
  git(root, "config", "filter.shout.smudge", "sed s/hidden/shown/");
  git(root, "config", "filter.shout.clean", "sed s/shown/hidden/");
  for (const path of Object.keys(files)) rmSync(join(root, path));
  git(root, "checkout", "-q", ".");
  git(root, "config", "filter.shout.clean", "touch ran");
  expect((await reviewIn(root, { base_ref: "HEAD" })).data.changed_files).toEqual([]);
  writeFiles(root, { "about.py": readFileSync(join(root, "about.py"), "utf8").replace("return 1", "return 2") });
  expect(ids((await reviewIn(root, { base_ref: "HEAD" })).data.modified)).toEqual(["about.py#age"]);
  expect(existsSync(join(root, "ran"))).toBe(false);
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
