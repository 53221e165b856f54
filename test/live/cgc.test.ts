import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { badgeBecomes, pathWith } from "../support/companions.ts";
import { allowOnce, deny, piForTest, processesNaming, said } from "../support/pi.ts";
import { repository, scratch, writeFiles } from "../support/project.ts";
import { pythonProgram } from "./support/install.ts";

// Later language packs download each parser on first use; this one holds them.
const folder = pythonProgram("codegraphcontext==0.6.13", "cgc", ["tree-sitter-language-pack==0.13.0"]);
const badge = (pi, state) => badgeBecomes(pi, "pi-cgc", `CGC · ${state}`, 120_000);

function workspace() {
  const cwd = repository({ "price.py": ["def price():", "    return 1"] });
  const env = { ...pathWith(folder), HOME: scratch("home"), CGC_RUNTIME_DB_TYPE: "kuzudb" };
  const home = scratch("home");
  const cgc = (...args) => execFileSync("cgc", args, { cwd: env.HOME, env, encoding: "utf8", stdio: "pipe" });
  // It counts the module's top level as a function.
  const functions = () => Number(/Functions\W+(\d+)/.exec(cgc("stats", cwd))[1]) - 1;
  return { cwd, env, cgc, functions, start: () => piForTest({ cwd, env, home, timeoutMs: 120_000 }) };
}

test("unindexed, ready, stale, and synced at the start after the opt-in", async () => {
  const { cwd, cgc, functions, start } = workspace();
  const pi = await start();
  await badge(pi, "unindexed");
  expect(await said(pi, "/cgc index", { confirm: allowOnce })).toContain("ready");
  expect(functions()).toBe(1);

  writeFiles(cwd, { "price.py": ["def price():", "    return tax()", "def tax():", "    return 1"] });
  await pi.reload();
  await badge(pi, "stale");
  // This is why a sync has to rebuild.
  expect([cgc("index", cwd), functions()]).toEqual([expect.stringContaining("Skipping"), 1]);
  await pi.command("/cgc auto on");
  await badge(await start(), "ready");
  expect(functions()).toBe(2);
});

test("busy while cgc's own watcher holds the database, which is left running", async () => {
  const { cwd, env, cgc, start } = workspace();
  cgc("index", cwd);
  const holder = spawn("cgc", ["watch", cwd], { cwd: env.HOME, env: { ...env, PYTHONUNBUFFERED: "1" } });
  onTestFinished(() => void holder.kill("SIGKILL"));
  let output = "";
  for (const stream of [holder.stdout, holder.stderr]) stream.on("data", (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/Monitoring/);

  const pi = await start();
  await badge(pi, "busy");
  expect(await said(pi, "/cgc rebuild --yes")).toContain("busy");
  expect(holder.exitCode).toBeNull();
  holder.kill("SIGINT");
  await once(holder, "exit");
  expect(await said(pi, "/cgc")).toContain("unverified");
});

test("corrupt after an interrupted run, which needs consent to rebuild, and with a damaged database", async () => {
  const { cwd, env, cgc, functions, start } = workspace();
  cgc("index", cwd);
  const first = await start();
  const syncing = first.command("/cgc sync").catch(() => undefined);
  await first.waitFor(() => processesNaming(`index ${cwd}`).length > 0);
  await first.stop();
  await syncing;
  expect(processesNaming(cwd)).toEqual([]);

  const pi = await start();
  await badge(pi, "corrupt");
  expect(await said(pi, "/cgc rebuild", { confirm: deny })).toContain("Cancelled");
  expect(await said(pi, "/cgc rebuild", { confirm: allowOnce })).toContain("ready");
  expect(functions()).toBe(1);

  writeFileSync(join(env.HOME, ".codegraphcontext/global/db/kuzudb"), "damaged".repeat(5000));
  expect(await said(pi, "/cgc")).toMatch(/corrupt.*Move it aside/s);
});
