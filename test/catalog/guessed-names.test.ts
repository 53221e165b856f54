import picomatch from "picomatch";
import { expect, test } from "vitest";
import { withMeantKeys } from "../../src/catalog/guessed-names.ts";
import { entryOf } from "../support/bridge.ts";
import { engineAt, repository } from "../support/project.ts";

test.each([
  ["context", { query: "x", limit: 3 }, { task: "x", max_nodes: 3 }],
  ["context", { task: null, question: "x", query: null }, { task: "x" }],
  ["find_exact_symbol", { symbol: "f" }, { name: "f" }],
  ["callers", { symbol: "f", depth: 2 }, { node_id: "f", maximum_depth: 2 }],
  ["source_outline", { files: ["a.ts"] }, { file: "a.ts" }],
  ["affected", { path: "a.ts" }, { files: ["a.ts"] }],
  ["grep", { query: "x", path: "**/*.ts" }, { pattern: "x", path_glob: "**/*.ts" }],
  ["diagnose", { output: "x" }, { cargo_output: "x" }],
])("%s understands %j", (tool, guess, meant) => {
  expect(withMeantKeys(entryOf(tool), guess)).toEqual(meant);
});

test.each([
  ["both names", "context", { task: "x", query: "y" }],
  ["an optional filter", "files", { query: "x" }],
  ["an absolute path in place of a glob", "grep", { pattern: "x", path: "/a/b" }],
  ["a mutating tool", "str_replace", { file: "a.ts" }],
])("nothing is renamed for %s", (_why, tool, args) => {
  expect(withMeantKeys(entryOf(tool), args)).toEqual(args);
});

test("a path in place of a glob matches the file, or all that the folder holds", () => {
  const matches = (path) => picomatch(withMeantKeys(entryOf("grep"), { path }).path_glob);
  expect(["src/a/b.ts", "srcs/b.ts"].map((file) => matches("./src/")(file))).toEqual([true, false]);
  expect([matches("Makefile")("Makefile"), matches(".")("a/b.ts")]).toEqual([true, true]);
});

test("the engine's command line understands them as flags and as JSON", () => {
  const { run, tool } = engineAt(repository({ "a.ts": "export function f() {}\nexport const g = () => f();\n" }));
  expect(run(["tool", "callers", "--symbol", "f", "--depth", "2"]).stdout).toContain("a.ts#g");
  expect(tool("source_outline", { path: "a.ts" }).data.symbols).toHaveLength(2);
});
