import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { generate } from "../../codegen/generate.ts";
import { readCatalog } from "../../src/catalog/file.ts";
import { PACKAGE_ROOT, scratch } from "../support/project.ts";

const bin = process.env.TRACEDECAY_BIN;

test.skipIf(!bin)("every tool of the binary at TRACEDECAY_BIN is read, and its types compile", async () => {
  vi.stubEnv("HOME", scratch("home"));
  vi.stubEnv("TRACEDECAY_OFFLINE", "1");
  const out = scratch();
  const { report } = await generate({ bin, out });
  const tools = new Map(readCatalog(join(out, "catalog/tracedecay.json")).tools.map((tool) => [tool.name, tool]));

  expect(report).not.toContain("Skipped");
  expect(tools.get("tracedecay_context")).toMatchObject({ read_only: true, parameters: { required: ["task"] } });
  expect(tools.get("tracedecay_str_replace")).toMatchObject({ read_only: false });
  const tsc = [join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc"), "--noEmit", "--strict"];
  const compiled = spawnSync(process.execPath, [...tsc, "src/generated/tracedecay-types.ts"], { cwd: out });
  expect(compiled.status, String(compiled.stdout)).toBe(0);
});
