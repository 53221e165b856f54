import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, onTestFinished, test, vi } from "vitest";
import { resultSchemas } from "../../src/engine/tools/registry.ts";
import { BUILTIN_TOOLS } from "../../src/generated/builtin-tools.ts";
import { openProject } from "../../src/library/open-project.ts";
import { CALLER, CALLER_SHOP } from "../support/library-caller.ts";
import { PACKAGE_ROOT, repository, scratch, writeFiles } from "../support/project.ts";

vi.stubEnv("PI_TRACEDECAY_HOME", scratch("home"));

const SAMPLES = {
  task: "price",
  query: "price",
  name: "price",
  pattern: "price",
  node_id: "price.ts#price",
  symbol: "price",
  from_node_id: "cart",
  to_node_id: "price",
  file: "price.ts",
  path: "price.ts",
  files: ["price.ts"],
  cargo_output: "price.ts(1,1): error TS1: wrong",
  anchor: "1",
  content: "// note",
  replacements: [["1", "2"]],
  dest_file: "moved.ts",
  old_str: "1",
  new_str: "2",
  new_name: "cost",
  new_source: "export function price() {}",
  from_ref: "HEAD",
  to_ref: "HEAD",
};

test("every result holds what its type promises", async () => {
  const files = {
    ...CALLER_SHOP,
    "cart.test.ts": 'import { cart } from "./cart";\nimport "./gone";\ntest("c", () => cart());',
  };
  const project = await openProject(repository(files));
  onTestFinished(project.close);
  const ajv = new Ajv({ allErrors: true, strict: false });
  for (const [name, schema] of await resultSchemas()) {
    const { parameters, read_only } = BUILTIN_TOOLS.find((entry) => entry.name === name);
    const keys = parameters.required ?? ("node_id" in parameters.properties ? ["node_id"] : []);
    const args = {
      ...Object.fromEntries(keys.map((key) => [key, SAMPLES[key]])),
      ...(!read_only && { dry_run: true }),
    };
    const { structuredContent, content } = await project.call(name, args);
    ajv.validate(schema, structuredContent);
    expect.soft(ajv.errors, `${name}: ${content[0].text}`).toBeNull();
  }
});

test("calls see new files, refusals are documents, and aborts, bad folders and a closed project reject", async () => {
  const project = await openProject(repository(CALLER_SHOP), { exclude: ["draft.ts"] });
  await project.call("status");
  writeFiles(project.root, { "new.ts": "export const fresh = () => 1;", "draft.ts": "export const fresh = () => 2;" });
  expect((await project.call("find_exact_symbol", { name: "fresh" })).structuredContent.matches).toMatchObject([
    { file: "new.ts" },
  ]);
  expect(await project.call("impact", {})).toMatchObject({
    isError: true,
    structuredContent: { problem: { kind: "invalid_request" } },
  });
  await expect(project.call("files", {}, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  const last = project.call("files");
  await project.close();
  expect((await last).isError).toBe(false);
  await expect(project.call("files")).rejects.toThrow(/closed/);
  await expect(openProject(join(project.root, "absent"))).rejects.toThrow(/does not exist/);
});

test("a TypeScript project imports it by name, passes its own compiler, runs a query and ends", () => {
  const cwd = writeFiles(scratch("caller"), CALLER);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(PACKAGE_ROOT, join(cwd, "node_modules/pi-tracedecay"));
  expect(spawnSync(join(PACKAGE_ROOT, "node_modules/.bin/tsc"), { cwd, encoding: "utf8" })).toMatchObject({
    stdout: "",
    status: 0,
  });
  const shop = repository(CALLER_SHOP);
  expect(execFileSync(process.execPath, ["main.js", shop], { cwd, encoding: "utf8" })).toContain("cart.ts#cart");
});
