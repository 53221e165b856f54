import { join } from "node:path";
import { expect, test } from "vitest";
import { useOf } from "../../../src/pi/graphify/calls.ts";
import { scratch, writeFiles } from "../../support/project.ts";

const root = writeFiles(scratch(), {
  "src/a.ts": "",
  "src/my file.ts": "",
  "node_modules/x/index.js": "",
  "graphify-out/graph.json": "{}",
  "graphify-out/wiki/index.md": "",
});
const use = (tool, input) => useOf(tool, input, root, { root, folder: join(root, "graphify-out") });

test.each([
  "rg login",
  "rg -n --type ts 'log in' src | head -20",
  "grep -rn login .",
  "grep --recursive login --include=*.ts",
  "git grep -n login",
  "cd src && LC_ALL=C /usr/bin/find . -name '*.ts'",
  "echo start\nrg --files",
  "grep -rn login . --exclude-dir=graphify-out 2>/dev/null",
  "ls -R",
])("%j searches broadly", (command) => expect(use("bash", { command })).toBe("searches broadly"));

test.each([
  "rg login src/a.ts",
  "rg src 'src/my file.ts'",
  "grep -n login src/a.ts",
  "sed -n 1,20p src/a.ts",
  "npm test | rg FAIL",
  "git commit -m 'find the bug; rg it'",
  "ls src",
  "rg login node_modules/x",
  "cd .. && rg login",
  "find graphify-out",
  "graphify update .",
  "echo ${",
])("%j is neither", (command) => expect(use("bash", { command })).toBe("other"));

test.each([
  'graphify query "auth flow"',
  "rg login; graphify explain Login",
  "jq '.nodes | length' graphify-out/graph.json",
  "rg login graphify-out/wiki",
])("%j asks the graph", (command) => expect(use("bash", { command })).toBe("asks graph"));

test.each([
  ["grep", { pattern: "login" }, "searches broadly"],
  ["find", { pattern: "*.ts", path: "src" }, "searches broadly"],
  ["grep", { pattern: "login", path: "src/a.ts" }, "other"],
  ["read", { path: "src/a.ts" }, "other"],
  ["read", { path: "graphify-out/wiki/index.md" }, "asks graph"],
  ["read", { path: "@graphify-out/wiki/index.md" }, "other"],
  ["mcp__graphify__query_graph", {}, "asks graph"],
  ["tracedecay_grep", { pattern: "login" }, "other"],
])("%s %j: %s", (tool, input, expected) => expect(use(tool, input)).toBe(expected));
