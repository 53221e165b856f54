import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { allSpecs } from "../../../src/engine/tools/registry.ts";
import { PACKAGE_VERSION } from "../../../src/workspace/package.ts";
import { ENGINE_BIN, engineAt, git, repository, scratch } from "../../support/project.ts";

const SPECS = await allSpecs();
const FILES = {
  "src/price.ts": "export function price() { return 1; }\n",
  "src/cart.ts": 'import { price } from "./price";\nexport function cart() { return price(); }\n',
};

test("version, list and help need no project and write nothing", () => {
  const { run, home } = engineAt("/");
  expect(run(["--version"]).stdout).toBe(`pi-tracedecay ${PACKAGE_VERSION}\n`);
  expect(run(["--help"]).stdout).toContain("Usage: pi-tracedecay <command>");
  expect(run(["tool"]).stdout).toContain(`Available tools (${SPECS.length}; TraceDecay ${PACKAGE_VERSION})`);
  const entry = JSON.parse(run(["tool", "active-project", "--help", "--json"]).stdout);
  expect(entry).toMatchObject({ name: "tracedecay_active_project", read_only: true });
  expect(readdirSync(home)).toEqual([]);
});

test("answers from a subfolder, parses once, and leaves the repository alone", () => {
  const root = repository(FILES);
  const { run, graph } = engineAt(join(root, "src"));
  expect(run(["sync"])).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("2 parsed now") });
  expect(JSON.parse(run(["status", "--json"]).stdout)).toMatchObject({ project_root: root, files: 2, parsed: 0 });
  expect(run(["tool", "callers", "--node-id", "price"]).stdout).toContain("src/cart.ts");
  const call = { source: "src/cart.ts#cart", target: "src/price.ts#price", relation: "calls", confidence: "EXTRACTED" };
  expect(graph().edges).toContainEqual(call);
  expect(git(root, "status", "--porcelain", "--ignored")).toBe("");
});

test.each([
  [["frobnicate"], 2, "unknown command 'frobnicate'"],
  [["sync", "--project"], 2, "--project needs a value"],
  [["tool", "stats"], 1, "unknown tool: 'stats'. Did you mean 'status'?"],
  [["tool", "search", "--args", '{"query":1}'], 1, "search refused the request (application_surface_invalid_request)"],
  [["export", "--project", "missing"], 1, "missing does not exist or is not a directory"],
  [["status", "/"], 1, "/ is not a project"],
])("%j exits with %i", (args, status, message) => {
  const { run, home } = engineAt(scratch());
  expect(run(args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
  expect(existsSync(join(home, "indexes"))).toBe(false);
});

test("refuses the home directory with a problem document", () => {
  const { root, env } = engineAt(scratch());
  const options = { cwd: root, env: { ...env, HOME: root }, encoding: "utf8" };
  const { status, stdout } = spawnSync(process.execPath, [ENGINE_BIN, "tool", "status", "--json"], options);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    isError: true,
    structuredContent: { problem: { code: "project_required" } },
  });
});

test("a large export passes a slow pipe whole, and a reader may leave early", () => {
  const functions = Array.from({ length: 6000 }, (_, index) => `export function f${index}() {}`);
  const { root, env } = engineAt(repository({ "many.ts": functions }));
  const through = (reader) =>
    spawnSync("sh", ["-c", `"$0" "$1" export | ${reader}`, process.execPath, ENGINE_BIN], {
      cwd: root,
      env,
      encoding: "utf8",
      maxBuffer: 2 ** 26,
    });
  expect(JSON.parse(through("(head -c 0; sleep 1; cat)").stdout).nodes).toHaveLength(6001);
  expect(through("head -c 11")).toMatchObject({ stdout: '{"format":1', stderr: "" });
});
