import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ENGINE_BIN, engineAt, scratch, writeFiles } from "../../../support/project.ts";

/** Stands in for a damaged installation, which would break the other tests. */
const CUT_GRAMMAR_SHORT = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  const { readFileSync } = fs;
  fs.readFileSync = (path, ...rest) =>
    String(path).endsWith("-go.wasm") ? readFileSync(path).subarray(0, 100) : readFileSync(path, ...rest);
  syncBuiltinESMExports();`;

test("a grammar that does not load costs only its own files, is reported, and is tried again", () => {
  const root = writeFiles(scratch(), { "a.go": "package a\nfunc Pour() {}\n", "b.py": "def boil(): pass\n" });
  const project = engineAt(root);
  const preload = pathToFileURL(join(writeFiles(scratch(), { "cut.mjs": CUT_GRAMMAR_SHORT }), "cut.mjs"));
  const env = { ...project.env, NODE_OPTIONS: `--import=${preload}` };
  const damaged = (...args) => spawnSync(process.execPath, [ENGINE_BIN, ...args], { cwd: root, env, encoding: "utf8" });
  expect(damaged("status").stdout).toMatch(/a\.go.*the go parser did not load/);
  expect(damaged("tool", "find_exact_symbol", "--name", "boil").stdout).toContain("b.py#boil");
  expect(project.tool("find_exact_symbol", { name: "Pour" }).text).toContain("a.go#Pour");
});
