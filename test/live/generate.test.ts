// The maintainer's journey after an upgrade of TraceDecay, in a copy of this package.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { committedCatalog } from "../../src/backends/cli/live-catalog.ts";
import { printingProgram, toolWith } from "../support/printing-program.ts";
import { PACKAGE_ROOT, scratch } from "../support/project.ts";

/** The tests that read a catalog, or run code that does. */
const CATALOG_TESTS = ["test/codegen", "test/catalog", "test/backends/cli", "test/runtime"];

function copyOfPackage() {
  const copy = scratch("package");
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!node_modules"];
  const paths = execFileSync("git", list, { cwd: PACKAGE_ROOT, encoding: "utf8" }).split("\0");
  for (const path of paths.filter((path) => path && existsSync(join(PACKAGE_ROOT, path)))) {
    cpSync(join(PACKAGE_ROOT, path), join(copy, path));
  }
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(copy, "node_modules"));
  return copy;
}

/** The committed tools without `source_body`, with `sample`, and with a `search` that takes other arguments. */
function upgradedProgram() {
  const kept = committedCatalog().tools.filter(({ name }) => !/^tracedecay_(source_body|search)$/.test(name));
  const search = toolWith("search", { phrase: { type: "string" } });
  return printingProgram([...kept, search, toolWith("sample", { count: { type: "integer" } })]);
}

test("one command follows an added, a removed and a changed tool, and the checks stay green", () => {
  const cwd = copyOfPackage();
  function npm(...args) {
    const { status, stdout, stderr } = spawnSync("npm", args, { cwd, encoding: "utf8" });
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }

  const report = npm("run", "generate", "--", "--bin", upgradedProgram());
  expect(report).toContain("Added (1):\n    tracedecay_sample (mutating)");
  expect(report).toContain("tracedecay_search: added phrase (string, optional)");
  const types = readFileSync(join(cwd, "src/generated/tracedecay-types.ts"), "utf8");
  expect(types).toContain("interface SampleArgs");
  expect(types).not.toContain("interface SourceBodyArgs");

  npm("run", "check");
  npm("test", "--", ...CATALOG_TESTS);
}, 900_000);
