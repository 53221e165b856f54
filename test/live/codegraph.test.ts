import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CODEGRAPH_OFFLINE } from "../../bench/lib/engines.ts";
import { badgeBecomes, linkedWorktree, pathWith } from "../support/companions.ts";
import { piForTest, processesNaming, withPackage } from "../support/pi.ts";
import { git, repository, scratch, writeFiles } from "../support/project.ts";
import { startTerminal } from "../support/terminal.mjs";
import { npmProgram } from "./support/install.ts";

const env = {
  ...pathWith(npmProgram("@colbymchenry/codegraph@1.6.1", "codegraph")),
  HOME: scratch("home"),
  ...CODEGRAPH_OFFLINE,
};
const WAIT = { timeout: 90_000, interval: 500 };
const pricing = (name) => ({
  "price.ts": `export function ${name}() { return 1; }\nexport const price = ${name}();\n`,
});
const badge = (pi, text) => badgeBecomes(pi, "pi-codegraph", text);
const answer = async (pi, projectPath, query = "price") =>
  (await pi.callTool("codegraph_explore", { query, projectPath })).text;

const recoverySteps = async (pi, root) => /^ *(cd .* && rmdir .*)$/m.exec(await answer(pi, root))[1];
const runInShell = (line) => execSync(line, { env, stdio: "pipe" });

function indexedRepository(files) {
  const cwd = repository(files);
  execFileSync("codegraph", ["init", "--yes"], { cwd, env });
  return cwd;
}

test("two worktrees give different answers, an edit reaches its own index, and no process stays", async () => {
  const primary = indexedRepository(pricing("listPrice"));
  const linked = writeFiles(linkedWorktree(primary).root, pricing("salePrice"));
  const pi = await piForTest({ cwd: primary, env });
  await badge(pi, "✓ CG · indexed");
  expect(await answer(pi, linked)).toMatch(/^(?!.*listPrice).*salePrice/s);
  expect(await answer(pi, primary)).toMatch(/^(?!.*salePrice).*listPrice/s);
  expect(await answer(pi, primary, "--help")).not.toContain("Usage:");

  await pi.callTool("write", { path: join(linked, "tax.ts"), content: "export function addTax() { return 19; }\n" });
  await expect.poll(() => answer(pi, linked, "addTax"), WAIT).toContain("return 19");
  expect(await answer(pi, primary, "addTax")).not.toContain("return 19");

  expect(processesNaming(linked)).not.toEqual([]);
  await pi.stop();
  await expect.poll(() => [primary, linked].flatMap(processesNaming), WAIT).toEqual([]);
});

test("closing Pi leaves the question open, Escape declines, and a yes indexes both checkouts without hooks", async () => {
  const primary = repository(pricing("listPrice"));
  const { root } = linkedWorktree(primary);
  const declined = join(primary, ".git/pi-codegraph-declined");
  const hooks = () => readdirSync(join(primary, ".git/hooks")).filter((name) => !name.endsWith(".sample"));
  // With watching off, a plain `init --yes` installs git hooks.
  const open = () => startTerminal(withPackage({ cwd: root, env: { ...env, CODEGRAPH_NO_WATCH: "1" } }));
  const QUESTION = /Index this repository with CodeGraph\?.*→ No/s;

  const interrupted = await open();
  await interrupted.see(QUESTION).finally(interrupted.stop);
  const terminal = await open();
  onTestFinished(terminal.stop);
  await terminal.see(QUESTION);
  expect(existsSync(declined)).toBe(false);
  terminal.press("Escape");
  await terminal.see(/○ CG · missing/);
  expect([existsSync(declined), existsSync(join(primary, ".codegraph"))]).toEqual([true, false]);

  rmSync(declined);
  terminal.type("/reload");
  terminal.press("Enter");
  await terminal.see(QUESTION);
  terminal.press("Down", "Enter");
  await terminal.see(/CG · indexing \d+s/);
  await terminal.see(/✓ CG · indexed/);
  expect([primary, root].map((each) => existsSync(join(each, ".codegraph/codegraph.db")))).toEqual([true, true]);
  expect(hooks()).toEqual([]);
});

test("an interrupted initialisation keeps its lock, and the printed steps recover it", async () => {
  const { root, lock } = linkedWorktree(indexedRepository(pricing("listPrice")));
  const many = Array.from({ length: 1500 }, (_, n) => [`src/f${n}.ts`, `export function f${n}() {}`]);
  writeFiles(root, Object.fromEntries(many));
  const pi = await piForTest({ cwd: root, env, args: ["--no-mcp"] });
  const indexersLock = join(root, ".codegraph/codegraph.lock");
  await pi.waitFor(() => existsSync(indexersLock));
  await pi.reload();
  await badge(pi, "! CG: setup failed");
  expect(existsSync(lock)).toBe(true);

  // The killed indexer's pid lives on where it is reused, or where nothing reaps orphans.
  writeFileSync(indexersLock, String(process.pid));
  runInShell(await recoverySteps(pi, root));
  await pi.reload();
  await badge(pi, "✓ CG · indexed");
  expect(await answer(pi, root)).toContain("listPrice");
});

test("the steps for a nested worktree whose database was never made do not turn to the primary's index", async () => {
  const primary = indexedRepository(pricing("listPrice"));
  const root = join(primary, "nested");
  git(primary, "worktree", "add", "-q", "--detach", root);
  writeFiles(root, { ...pricing("salePrice"), ".codegraph/codegraph.db": "" });
  const lock = join(primary, ".git/worktrees/nested/pi-codegraph-init.lock");
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  const pi = await piForTest({ cwd: root, env, args: ["--no-mcp"] });
  await badge(pi, "! CG: setup failed");

  const steps = await recoverySteps(pi, root);
  expect(() => runInShell(steps)).toThrow("not initialized");
  expect(existsSync(lock)).toBe(true);
  runInShell(steps.replace("codegraph index", "codegraph init"));
  await pi.reload();
  await badge(pi, "✓ CG · indexed");
  expect(await answer(pi, root)).toMatch(/^(?!.*listPrice).*salePrice/s);
});
