// The graphs here are plain files. test/live/graphify.test.ts has the real graphify.
import { rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "../../src/process/find.ts";
import { piForTest, said, withPackage } from "../support/pi.ts";
import { runPiOnce } from "../support/pi-driver.mjs";
import { PACKAGE_ROOT, repository, scratch, writeFiles } from "../support/project.ts";

const CODE = { "src/auth.ts": ["export function login() {}"], "AGENTS.md": "Answer in haiku." };
const GRAPH = { "graphify-out/graph.json": '{"nodes":[],"links":[]}' };
const REPORT = { "graphify-out/GRAPH_REPORT.md": "report ".repeat(13_000) };
const WIKI = { "graphify-out/wiki/index.md": "wiki" };
const SEARCH = { command: "grep -rn login ." };
const READ_GRAPH = { path: "graphify-out/graph.json" };

/** A PATH with only what the tests run, and with or without something called graphify, which never runs. */
function pathWith({ graphify }) {
  const folder = scratch("bin");
  for (const name of ["git", "bash", "grep", "sed"]) symlinkSync(findProgram(name), join(folder, name));
  if (graphify) symlinkSync(findProgram("false"), join(folder, "graphify"));
  return { PATH: folder + delimiter };
}
const start = (cwd, options = {}) => piForTest({ cwd, env: pathWith({ graphify: true }), ...options });
const sectionOf = ({ systemPrompt }) => /<graphify>\n(.*)\n<\/graphify>/s.exec(systemPrompt)?.[1];
const lastUserText = ({ messages }) => messages.findLast(({ role }) => role === "user").content[0].text;
const badgeBecomes = (pi, text) => pi.waitFor(() => pi.status.graphify === text, `the badge ${text}`);

test("nothing shows without a graph, and guidance follows the files as they come and go", async () => {
  const cwd = repository(CODE);
  const pi = await start(cwd);
  expect(JSON.stringify(await pi.prompt())).not.toMatch(/graphify/i);
  expect((await pi.callTool("bash", SEARCH)).text).not.toContain("graphify");
  expect(pi.status.graphify).toBeUndefined();
  expect(await said(pi, "/graphify status")).toContain("no graphify graph");

  const guidanceWith = async (files) => {
    writeFiles(cwd, files);
    return sectionOf(await pi.prompt());
  };
  expect(await guidanceWith({ "graphify-out/cache/x": "" })).toContain("no graphify graph yet");
  expect(await guidanceWith(GRAPH)).toMatch(/only graphify-out\/graph\.json.*never read it whole/);
  expect(await guidanceWith(REPORT)).toContain("start at graphify-out/GRAPH_REPORT.md.");
  const guidance = await guidanceWith(WIKI);
  expect(guidance).toContain("start at graphify-out/wiki/index.md, then graphify-out/GRAPH_REPORT.md");
  expect(guidance).toMatch(/graphify query.*graphify path.*graphify explain.*Do not read a report first/);
  expect(guidance.length).toBeLessThan(900);
  await badgeBecomes(pi, "graphify · ready");

  rmSync(join(cwd, "graphify-out"), { recursive: true });
  expect(sectionOf(await pi.prompt())).toBeUndefined();
  expect(pi.status.graphify).toBeUndefined();
});

test("a broad search runs and gets one reminder, and a targeted read gets none", async () => {
  const pi = await start(repository({ ...CODE, ...GRAPH, ...WIKI }));
  expect((await pi.callTool("read", { path: "src/auth.ts" })).text).toBe("export function login() {}\n");
  expect((await pi.callTool("bash", { command: "grep -n login src/auth.ts" })).text).not.toContain("graphify");

  const twins = await pi.callTools([SEARCH, SEARCH].map((args) => ({ name: "bash", args })));
  for (const { isError, text } of twins) expect([isError, text]).toEqual([false, expect.stringContaining("auth.ts:1")]);
  expect(twins.filter(({ text }) => /graphify query.*wiki\/index\.md/.test(text))).toHaveLength(1);
  await pi.reload();
  expect((await pi.callTool("bash", SEARCH)).text).not.toContain("graphify");

  await pi.endTurn();
  await pi.rpc({ type: "new_session" });
  await pi.callTool("read", { path: "graphify-out/wiki/index.md" });
  expect((await pi.callTool("bash", SEARCH)).text).not.toContain("graphify");
});

test("code edits and needs_update show in the footer and in results, and never in the system prompt", async () => {
  const cwd = repository({ ...CODE, ...GRAPH, ...REPORT });
  const pi = await start(cwd);
  const { systemPrompt } = await pi.prompt();
  expect(systemPrompt).toContain("Answer in haiku.");
  expect((await pi.callTool("write", { path: "notes.md", content: "x" })).text).not.toContain("stale");

  await pi.callTool("edit", { path: "src/auth.ts", edits: [{ oldText: "login", newText: "signIn" }] });
  await badgeBecomes(pi, "graphify · stale");
  await pi.callTool("write", { path: "src/b.ts", content: "" });
  expect(JSON.stringify(pi.lastRequest.messages).match(/graph is stale: /g)).toHaveLength(1);
  expect((await pi.callTool("read", READ_GRAPH)).text).toMatch(
    /src\/auth\.ts, src\/b\.ts changed.*`graphify update \.`/,
  );
  expect((await pi.prompt()).systemPrompt).toBe(systemPrompt);

  writeFiles(cwd, GRAPH);
  await badgeBecomes(pi, "graphify · ready");
  expect((await pi.callTool("read", READ_GRAPH)).text).not.toContain("stale");
  await pi.callTool("bash", { command: "sed -i s/signIn/enter/ src/auth.ts" });
  await badgeBecomes(pi, "graphify · stale");
  writeFiles(cwd, GRAPH);
  await badgeBecomes(pi, "graphify · ready");

  writeFiles(cwd, { "graphify-out/needs_update": "1" });
  await badgeBecomes(pi, "graphify · stale");
  expect((await pi.callTool("read", READ_GRAPH)).text).toContain("graphify-out/needs_update is set");
  expect(await said(pi, "/graphify status")).toMatch(/GRAPH_REPORT\.md, graph\.json\n.*needs_update is set/);
  rmSync(join(cwd, "graphify-out/needs_update"));
  await badgeBecomes(pi, "graphify · ready");
});

test("a script's calls keep their values, its edit outlives a reload, and neither needs git", async () => {
  const pi = await start(writeFiles(scratch(), { ...CODE, ...GRAPH }), { settings: { defaultTools: ["+codemode"] } });
  const code = `await tools.write({ path: "src/new.ts", content: "" });
    const graph = JSON.parse(await tools.read(${JSON.stringify(READ_GRAPH)}));
    return Object.keys(graph).join("+");`;
  expect((await pi.callTool("codemode", { code })).text).toMatch(/nodes\+links.*stale: src\/new\.ts changed/s);
  await pi.reload();
  expect(await said(pi, "/graphify status")).toContain("src/new.ts changed");
});

test("from a subfolder and with no graphify installed, paths still lead to the graph and nothing is installed", async () => {
  const cwd = join(repository({ ...CODE, ...GRAPH, ...REPORT, ...WIKI }), "src");
  const pi = await start(cwd, { env: pathWith({ graphify: false }) });
  const guidance = sectionOf(await pi.prompt());
  expect(guidance).toMatch(/after `cd \.\.`.*\.\.\/graphify-out\/wiki\/index\.md.*never install it/s);
  expect(guidance.length).toBeLessThan(900);
  expect((await pi.callTool("bash", SEARCH)).text).toMatch(/searches, start at \.\.\/graphify-out\/wiki/);

  expect(await said(pi, "/graphify update .")).toContain("uv tool install graphifyy");
  expect(JSON.stringify((await pi.prompt()).messages)).not.toContain("<skill name");
});

test("a written path keeps its leading @", async () => {
  const pi = await start(writeFiles(scratch(), { ...CODE, ...GRAPH }));
  const { text } = await pi.callTool("write", { path: "@types/env.ts", content: "" });
  expect(text).toContain("stale: @types/env.ts changed");
});

test("/graphify and /skill:graphify hand the skill and the arguments to the model, with no graph yet", async () => {
  const pi = await start(repository(CODE));
  const request = `query "what's $HOME; \`x\` 寻路"`;
  expect(await said(pi, `/graphify ${request}`)).toBe("");
  const sent = lastUserText(await pi.waitFor(() => pi.lastRequest));
  expect(sent).toContain(`<skill name="graphify" location="${join(PACKAGE_ROOT, "skills/graphify/SKILL.md")}">`);
  expect(sent).toContain("may spend the user's LLM key");
  expect(lastUserText(await pi.prompt(`/skill:graphify ${request}`))).toBe(sent.replace("\n\n/graphify ", "\n\n"));
  expect(sent.endsWith(`</skill>\n\n/graphify ${request}`)).toBe(true);
});

test("a one-shot Pi stays for the whole run that /graphify starts", async () => {
  const options = withPackage({ cwd: repository(CODE), env: pathWith({ graphify: true }) });
  const steps = [{ name: "read", args: { path: "src/auth.ts" } }];
  const { stdout, requests } = await runPiOnce({ ...options, mode: "print", prompt: "/graphify", steps });
  expect([stdout, requests.length]).toEqual(["done\n", 2]);
  expect(lastUserText(requests[0])).toMatch(/\/graphify \.$/);
});

test("an extension that has /graphify is left to give the guidance", async () => {
  const other = 'export default (pi) => pi.registerCommand("graphify", { handler: async () => {} });';
  const others = [join(writeFiles(scratch(), { "other.mjs": other }), "other.mjs")];
  const pi = await start(repository({ ...CODE, ...GRAPH }), { others });
  expect(sectionOf(await pi.prompt())).toBeUndefined();
});
