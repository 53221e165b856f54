import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { allowOnce, childrenOf, deny, isAlive, piForTest, requestSize, said, withPackage } from "../support/pi.ts";
import { runPiOnce, startPi } from "../support/pi-driver.mjs";
import { git, PACKAGE_ROOT, repository, scratch, writeFiles } from "../support/project.ts";

const SHOP = {
  "price.ts": ["export function price() { return 1; }"],
  "cart.ts": ['import { price } from "./price";', "export function cart() { return price(); }"],
};
const engineOf = (pi) => childrenOf(pi.pid).find(({ args }) => args.endsWith(" session"))?.pid;

test("context finds real code, impact takes its id, and the repository stays untouched", async () => {
  const cwd = repository();
  cpSync(join(PACKAGE_ROOT, "src/runtime"), join(cwd, "runtime"), { recursive: true });
  const before = git(cwd, "status", "--porcelain", "--ignored", "-uall");
  const pi = await piForTest({ cwd });

  const context = await pi.callTool("tracedecay_context", { task: "what a mutation reaches beyond the project" });
  const { id } = context.structuredContent.symbols.find(({ name }) => name === "reachBeyond");
  expect(context.text).toContain(id);
  const impact = await pi.callTool("tracedecay_impact", { node_id: id });
  expect(impact.structuredContent.nodes).toContainEqual(
    expect.objectContaining({ id: "runtime/approval.ts#approve", depth: 1 }),
  );
  expect(pi.status.tracedecay).toBe("TD built-in · ready");
  expect(git(cwd, "status", "--porcelain", "--ignored", "-uall")).toBe(before);
});

test("the engine starts at the first prompt, sees every edit, comes back after a crash and ends with a killed Pi", async () => {
  const pi = await piForTest({ cwd: repository(SHOP), settings: { tracedecay: { exclude: ["draft.ts"] } } });
  const callers = async () =>
    (await pi.callTool("tracedecay_callers", { node_id: "price" })).structuredContent.items.map(
      ({ symbol }) => symbol.name,
    );
  expect(engineOf(pi)).toBeUndefined();
  await pi.prompt();
  expect(await callers()).toEqual(["cart"]);

  const first = engineOf(pi);
  await pi.callTool("bash", { command: "sed s/cart/quote/ cart.ts > quote.ts; cp cart.ts draft.ts; false" });
  expect([await callers(), engineOf(pi)]).toEqual([["cart", "quote"], first]);

  process.kill(first, "SIGKILL");

  expect(await callers()).toEqual(["cart", "quote"]);
  const second = engineOf(pi);
  process.kill(pi.pid, "SIGKILL");
  await expect.poll(() => isAlive(second), { timeout: 10_000 }).toBe(false);
});

test("commands, the shell fallback, another project and codemode all work", async () => {
  const cwd = repository(SHOP);
  const home = scratch("home");
  const pi = await piForTest({ cwd, home, settings: { defaultTools: ["+codemode"], tracedecay: { backend: "fast" } } });
  await expect
    .poll(() => pi.notifications, { timeout: 20_000 })
    .toMatchObject([{ message: expect.stringMatching(/tracedecay.backend is ignored.*"fast"/) }]);
  expect(await said(pi, "/tracedecay")).toContain(cwd);
  expect(await said(pi, "/tracedecay-sync")).toMatch(/^Sync is done/);
  expect(await said(pi, "/tracedecay-version")).toMatch(/^pi-tracedecay \d/);
  expect(await said(pi, "/tracedecay review HEAD")).toMatch(/since the fork from HEAD.*0 changed files/);
  expect(await said(pi, "/tracedecay doctor")).toMatch(/built-in engine.*17 declared/s);

  const [, command] = /for reads only: (.*) tool <name>/.exec((await pi.prompt()).systemPrompt);
  const env = { ...process.env, PI_TRACEDECAY_HOME: home };
  expect(execSync(`${command} tool files --args -`, { cwd, env, input: "{}", encoding: "utf8" })).toContain("cart.ts");

  const project = repository({ "far.ts": ["export function far() {}", "export const near = () => far();"] });
  const found = await pi.callTool("tracedecay_find_exact_symbol", { name: "far", project });
  const followed = await pi.callTool("tracedecay_callers", { node_id: found.structuredContent.matches[0].id });
  expect(followed.text).toMatch(/Answered from the project.*far\.ts#near/s);

  const code = `const { matches } = await tools.tracedecay_find_exact_symbol({ name: "price" });
    const failure = await tools.tracedecay_impact({ node_id: "absent" }).catch((error) => "threw " + error.message);
    return matches[0].file + " " + failure;`;
  expect((await pi.callTool("codemode", { code })).text).toMatch(/price\.ts threw .*absent/);
});

test("a query sees the writes before it in its message, and those of the user's own command", async () => {
  const pi = await piForTest({ cwd: repository(SHOP), settings: { defaultTools: ["+codemode"] } });
  const slowly = (name) => `sleep 0.5; echo 'export function ${name}() {}' > ${name}.ts`;
  const find = (symbol) => ({ name: "tracedecay_find_exact_symbol", args: { symbol } });
  await pi.callTool("tracedecay_status");
  const script = `return (await tools.tracedecay_find_exact_symbol({ name: "direct" })).matches[0].id;`;
  const bash = { name: "bash", args: { command: slowly("direct") } };
  const [, found, scripted] = await pi.callTools([bash, find("direct"), { name: "codemode", args: { code: script } }]);
  for (const { text } of [found, scripted]) expect(text).toContain("direct.ts#direct");

  // The query in between must not be the last to look at the files.
  const typed = pi.rpc({ type: "bash", command: slowly("typed") });
  await pi.callTools([find("typed")]);
  await typed;
  expect((await pi.callTools([find("typed")]))[0].text).toContain("typed.ts#typed");
});

test("an engine that cannot start says so in its answer, the footer, the guidance and the doctor", async () => {
  const breaksEngine = 'if (process.argv.includes("session")) throw new Error("no sqlite here");';
  const preload = join(writeFiles(scratch(), { "preload.cjs": breaksEngine }), "preload.cjs");
  const pi = await piForTest({ cwd: repository(SHOP), env: { NODE_OPTIONS: `--require=${preload}` } });
  expect((await pi.callTool("tracedecay_files")).text).toMatch(/cannot start.*no sqlite here/s);
  expect(pi.status.tracedecay).toBe("TD built-in · unavailable · cannot start");
  expect((await pi.prompt()).systemPrompt).toContain("engine could not start");
  expect(await said(pi, "/tracedecay doctor")).toMatch(/unavailable.*no sqlite here/s);
});

test("the first calls of a session may come all at once", async () => {
  const pi = await piForTest({ cwd: repository(SHOP) });
  const results = await pi.callTools(Array.from({ length: 4 }, () => ({ name: "tracedecay_files" })));
  expect(results.map(({ text }) => text)).toEqual(Array(4).fill(expect.stringContaining("cart.ts")));
  expect(childrenOf(pi.pid)).toHaveLength(1);
});

test("a deferred tool that is called too early loads itself", async () => {
  const pi = await piForTest({ cwd: repository(SHOP) });
  const args = { from_node_id: "cart", to_node_id: "price" };
  const early = await pi.callTools(Array.from({ length: 2 }, () => ({ name: "tracedecay_call_chain", args })));
  expect(early.map(({ text }) => text)).toEqual(Array(2).fill(expect.stringContaining("call it again")));
  expect((await pi.callTool("tracedecay_call_chain", args)).text).toMatch(/cart\.ts#cart.*price\.ts#price/s);
});

test("a deferred tool that was loaded is still there when Pi starts again on that session", async () => {
  const options = { cwd: repository(SHOP), agentDir: scratch("agent"), session: true };
  const first = await piForTest(options);
  await first.callTool("tool_search", { query: "tracedecay_call_chain", limit: 1 });
  await first.stop();
  const resumed = await piForTest({ ...options, args: ["--continue"] });
  expect((await resumed.prompt()).toolNames).toContain("tracedecay_call_chain");
});

test("defaultTools declares a deferred tool and defers an everyday one", async () => {
  const settings = { defaultTools: ["+tracedecay_call_chain", "-tracedecay_grep"] };
  const { toolNames } = await (await piForTest({ cwd: repository(SHOP), settings })).prompt();
  expect(toolNames).toContain("tracedecay_call_chain");
  expect(toolNames).not.toContain("tracedecay_grep");
});

test("a list of tools without ours leaves no trace of the package's tools", async () => {
  const pi = await piForTest({ cwd: repository(SHOP), args: ["--tools", "bash"] });
  const { toolNames, systemPrompt } = await pi.prompt();
  expect([toolNames, pi.notifications]).toEqual([["bash"], []]);
  expect(systemPrompt).not.toContain("tracedecay_context");
});

test("the mind place enters the request only once it is built, and every feature together keeps the budget", async () => {
  const cwd = repository(SHOP);
  const pi = await piForTest({ cwd });
  const bare = await startPi({ cwd });
  const bareSize = requestSize(await bare.prompt().finally(() => bare.stop()));
  const first = await pi.prompt();
  expect(requestSize(first) - bareSize).toBeLessThanOrEqual(8000);
  expect(JSON.stringify(first)).not.toContain("mindplace_");
  expect(await said(pi, '/mindplace "price"')).toContain("price.ts#price");
  expect(await said(pi, "/mindplace")).toContain("Not built yet");
  expect((await pi.command("/mindplace build")).dialogs).toEqual([]);
  expect(existsSync(join(cwd, "graph-out/graph.html"))).toBe(true);

  writeFiles(cwd, {
    "graphify-out/graph.json": "{}",
    "graphify-out/GRAPH_REPORT.md": "x",
    "graphify-out/wiki/index.md": "x",
  });
  await pi.reload();
  const request = await pi.prompt();
  expect(request.systemPrompt).toContain("start with mindplace_query");
  expect((await pi.callTool("mindplace_explain", { name: "price" })).text).toContain("cart");
  expect((await pi.callTool("mindplace_build", { force: true }, { confirm: deny })).isError).toBe(true);
  expect((await pi.callTool("mindplace_build", { force: true }, { confirm: allowOnce })).isError).toBe(false);

  expect(requestSize(request) - bareSize).toBeLessThanOrEqual(12_000);
});

test("the home directory is no project, and commands print with no UI", async () => {
  const cwd = scratch("user");
  mkdirSync(join(cwd, "notes"));
  const options = withPackage({ cwd, env: { HOME: cwd } });
  const { results, requests } = await runPiOnce({ ...options, steps: [{ name: "tracedecay_files" }] });
  expect(results[0]).toMatchObject({ isError: true, text: expect.stringMatching(/home directory/) });
  expect(requests[0].systemPrompt).toContain("has no code graph");
  for (const mode of ["print", "json"]) {
    expect((await runPiOnce({ ...options, mode, prompt: "/tracedecay-version" })).stdout).toContain(
      "(built-in engine)",
    );
  }
});

test("the demo prints both answers, and a note of the guard", () => {
  const demo = [join(PACKAGE_ROOT, "scripts/demo.ts"), repository(SHOP), "price"];
  expect(execFileSync(process.execPath, demo, { encoding: "utf8" })).toMatch(
    /> tracedecay_context.*> tracedecay_impact.*cart.*> edit.*Code graph: postage needs `zone`.*src\/parcels.ts:5/s,
  );
});
