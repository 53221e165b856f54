import { existsSync, rmdirSync } from "node:fs";
import { expect, test } from "vitest";
import { badgeBecomes, companionStandin, linkedWorktree } from "../support/companions.ts";
import { isAlive, piForTest, requestSize } from "../support/pi.ts";
import { startPi } from "../support/pi-driver.mjs";
import { repository, writeFiles } from "../support/project.ts";
import { standin } from "../support/standin.ts";

const indexed = (files = {}) => writeFiles(repository(files), { ".codegraph/codegraph.db": "index" });
const explore = (pi, args) => pi.callTool("codegraph_explore", args);
const badge = (pi, text) => badgeBecomes(pi, "pi-codegraph", text);
const noticesOf = (pi) => pi.notifications.map(({ message }) => message).join("\n");

async function start(cwd, options = {}, program = companionStandin("codegraph")) {
  return { program, pi: await piForTest({ cwd, env: program.env, ...options }) };
}

test("someone with neither CodeGraph nor cgc sees nothing of them", async () => {
  const pi = await piForTest({ cwd: indexed(), env: { PATH: "" } });
  const { systemPrompt, toolNames } = await pi.prompt();
  const { commands } = await pi.rpc({ type: "get_commands" });
  const seen = [systemPrompt, toolNames, commands.map(({ name }) => name), pi.statuses, pi.notifications];
  expect(JSON.stringify(seen)).not.toMatch(/codegraph|\bcgc?\b/i);
});

test("the output comes back unchanged, also to a script, and a failure shows the end of stderr", async () => {
  const cwd = indexed();
  const { pi, program } = await start(cwd, { settings: { defaultTools: ["+codemode"] } });
  await badge(pi, "✓ CG · indexed");
  const printed = `  ${JSON.stringify(["--path", cwd, "--max-files", "12", "--", "--help; $(x)"])}\n\n`;
  expect((await explore(pi, { query: "--help; $(x)" })).text).toBe(printed);
  expect(pi.statuses.map(({ text }) => text)).toContain("● CG");
  const code =
    'const answer = await tools.codegraph_explore({ query: "q", maxFiles: 3 }); return typeof answer + answer;';
  expect((await pi.callTool("codemode", { code })).text).toMatch(/string.*"--max-files","3"/);

  program.set("fail explore");
  const { isError, text } = await explore(pi, { query: "q" });
  expect([isError, text.trimEnd().endsWith("the cause"), text.length < 5000]).toEqual([true, true, true]);
});

test("each selected worktree has one hidden watcher, which ends on reload and on quit", async () => {
  const primary = indexed();
  const { root } = linkedWorktree(primary);
  const { pi, program } = await start(primary);
  const watchers = () => program.calls("serve");
  for (const projectPath of [root, root, "."])
    expect((await explore(pi, { query: "q", projectPath })).isError).toBe(false);
  await pi.waitFor(() => watchers().length === 2);
  expect(new Set(watchers().map(({ cwd }) => cwd))).toEqual(new Set([primary, root]));
  expect((await pi.prompt()).toolNames.filter((name) => name.includes("codegraph"))).toEqual(["codegraph_explore"]);

  await pi.reload();
  await pi.waitFor(
    () =>
      watchers().length === 3 &&
      !watchers()
        .slice(0, 2)
        .some(({ pid }) => isAlive(pid)),
  );
  expect(watchers()[2].cwd).toBe(primary);
  await pi.stop();
  await expect.poll(() => program.calls().filter(({ pid }) => isAlive(pid))).toEqual([]);
});

test("with --no-mcp a query works, and the user is told that the index does not follow edits", async () => {
  const { pi, program } = await start(indexed(), { args: ["--no-mcp"] });
  expect((await explore(pi, { query: "q" })).isError).toBe(false);
  expect([noticesOf(pi), program.calls("serve")]).toEqual([expect.stringContaining("MCP is off"), []]);
});

test("outside the terminal UI nobody is asked, and the index is missing", async () => {
  const { pi, program } = await start(linkedWorktree(repository()).root);
  await badge(pi, "○ CG · missing");
  expect((await explore(pi, { query: "q" })).text).toContain("codegraph init");
  expect([pi.dialogs, pi.notifications, program.calls("init")]).toEqual([[], [], []]);
});

test("a broken program is reported once, and nothing is set up", async () => {
  const program = companionStandin("codegraph");
  program.set("fail --version");
  const { pi } = await start(linkedWorktree(indexed()).root, {}, program);
  await badge(pi, "! CG: prerequisites missing");
  expect((await explore(pi, { query: "q" })).text).toContain("/reload");
  expect([pi.notifications.length, program.calls().length]).toEqual([1, 1]);
});

test.each(["fail", "hold"])("after an initialisation that does not finish (%s), the lock stays", async (fault) => {
  const { root, lock } = linkedWorktree(indexed());
  const program = companionStandin("codegraph");
  program.set(`${fault} init`);
  const { pi } = await start(root, {}, program);
  await pi.waitFor(() => program.calls("init").length === 1 && pi.statuses.some(({ text }) => /indexing/.test(text)));
  if (fault === "hold") await pi.reload();
  await badge(pi, "! CG: setup failed");
  await expect
    .poll(() => noticesOf(pi))
    .toContain(`cd '${root}' && rm -f .codegraph/codegraph.lock && codegraph index . && rmdir`);
  expect((await explore(pi, { query: "q" })).isError).toBe(true);
  expect([existsSync(lock), isAlive(program.calls("init")[0].pid), program.calls("explore")]).toEqual([
    true,
    false,
    [],
  ]);

  rmdirSync(lock);
  await pi.reload();
  await badge(pi, "✓ CG · indexed");
});

test.each(["builtin", "cli"])(
  "with every companion and the %s backend, a request grows by at most 16,000 characters",
  async (backend) => {
    const cwd = indexed({
      "a.ts": "export function a() {}",
      "graphify-out/graph.json": "{}",
      "graphify-out/GRAPH_REPORT.md": "report",
      "graphify-out/wiki/index.md": "wiki",
      "graph-out/graph.json": "{}",
    });
    const env = { ...companionStandin("codegraph").env, TRACEDECAY_BIN: standin().bin };
    const pi = await piForTest({ cwd, env, settings: { tracedecay: { backend } } });
    const request = await pi.prompt();
    expect(request.toolNames).toEqual(
      expect.arrayContaining(["codegraph_explore", "mindplace_query", "tracedecay_impact"]),
    );
    const bare = await startPi({ cwd });
    const baseline = requestSize(await bare.prompt());
    await bare.stop();
    expect(requestSize(request) - baseline).toBeLessThanOrEqual(16_000);
  },
);
