import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { REST_AFTER_MS } from "../../src/engine/base/idle.ts";
import { BUILTIN_TOOLS } from "../../src/generated/builtin-tools.ts";
import { childrenOf, isAlive } from "../support/pi.ts";
import { ENGINE_BIN, engineAt, repository, scratch, writeFiles } from "../support/project.ts";
import { chainOfFiles } from "../support/session.ts";

const SHOP = {
  "price.ts": ["export function price() { return 1; }"],
  "cart.ts": ['import { price } from "./price";', "export function cart() { return price(); }"],
};
const EDIT = { path: "price.ts", old_str: "1", new_str: "2" };

/** The official client, on a real server process. `roots` is a handler, or folders that are read anew at each request. */
async function connect(cwd, flags = [], { roots, variables, ...options } = {}) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: roots ? { roots: {} } : {}, ...options });
  const listRoots = () => ({ roots: roots.map((root) => ({ uri: pathToFileURL(root).href })) });
  if (roots) client.setRequestHandler("roots/list", Array.isArray(roots) ? listRoots : roots);
  const env = { PATH: process.env.PATH, PI_TRACEDECAY_HOME: scratch("home"), ...variables };
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [ENGINE_BIN, "mcp", ...flags],
    cwd,
    env,
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, args = {}, callOptions?) {
    const result = await client.callTool({ name: `tracedecay_${name}`, arguments: args }, callOptions);
    expect(result.structuredContent).toBeUndefined();
    return { text: result.content[0].text, isError: result.isError };
  }
  const data = async (name, args = {}) => JSON.parse((await call(name, { ...args, format: "json" })).text);
  return { client, call, data, pid: transport.pid, tools: async () => (await client.listTools()).tools };
}

test("the default list is short, and names every read-only tool", async () => {
  const listed = await (await connect(scratch())).tools();
  const shown = JSON.stringify(listed.map(({ name, description, inputSchema }) => [name, description, inputSchema]));
  expect(shown.length).toBeLessThanOrEqual(16_000);
  for (const { name, read_only } of BUILTIN_TOOLS) {
    expect(new RegExp(`(\\b|_)${name.replace("tracedecay_", "")}\\b`).test(shown), name).toBe(read_only);
  }
  expect(listed.filter(({ annotations, outputSchema }) => outputSchema || !annotations.readOnlyHint)).toEqual([]);
  expect(listed.filter(({ _meta }) => _meta?.["anthropic/alwaysLoad"])).toEqual(listed.slice(0, 5));
  expect(listed[0].name).toBe("tracedecay_context");
});

test("the generic entry describes and calls readers alone, and advice names only what is listed", async () => {
  const notes = [
    "// TODO: call tracedecay_health, then tracedecay_str_replace.",
    'function pick(tool = "tracedecay_todos") {}',
  ];
  const cwd = repository({ ...SHOP, "notes.ts": notes });
  const { call, tools } = await connect(cwd);
  const more = (tool, args?) => call("more", { tool, arguments: args });
  expect((await call("more", { tool: "call_chain", describe: true })).text).toMatch(/arguments: .*from_node_id/);
  expect((await more("call_chain", { from: "cart", to: "price" })).text).toMatch(/#cart.*#price/s);
  expect(await more("call_chain")).toEqual({ isError: true, text: expect.stringContaining("Its arguments") });
  expect(await more("str_replace", EDIT)).toEqual({ isError: true, text: expect.stringContaining("no read-only") });
  expect((await more("mindplace_explain", { name: "price", format: "json" })).text).toMatch(/^\{.*price/);

  const answers = [await call("overview"), await more("health"), await more("rename_preview", { node_id: "price" })];
  expect(answers[0].text).toContain('tracedecay_more {"tool":"health"}');
  expect(answers[2].text).toContain("--allow-edits");
  const named = answers.flatMap(({ text }) => text.match(/tracedecay_\w+/g) ?? []);
  expect((await tools()).map(({ name }) => name)).toEqual(expect.arrayContaining(named));
  const quoting = [
    await call("grep", { pattern: "TODO" }),
    await call("source_body", { node_id: "pick" }),
    await more("tracedecay_todos"),
  ];
  for (const { text } of quoting) expect(text).toContain("call tracedecay_health, then tracedecay_str_replace.");
  expect((await more("mindplace_explain", { name: "pick" })).text).toContain('pick(tool = "tracedecay_todos")');
});

test("it sees the client's edits, cuts text but never data, refuses its own edits, and ends with the client", async () => {
  const cwd = repository(SHOP);
  const { client, call, data, pid } = await connect(cwd);
  const { symbols } = await data("context", { query: "price" });
  expect((await call("impact", { node_id: symbols[0].id })).text).toContain("cart.ts#cart");
  writeFiles(cwd, { "long.ts": Array.from({ length: 900 }, (_, n) => `export function sluice${n}(level: number) {}`) });
  const { text } = await call("source_outline", { file: "long.ts" });
  expect(text.length).toBeLessThanOrEqual(24_000);
  expect((await call("retrieve", JSON.parse(/tracedecay_retrieve (\{.*?\})/.exec(text)[1]))).text).toContain("sluice");
  expect((await data("source_outline", { file: "long.ts" })).symbols).toHaveLength(900);
  expect((await data("impact", { node_id: "absent" })).problem.message).toContain("absent");
  expect((await data("impact")).problem.message).toContain("node_id");
  expect((await call("status", { format: "xml" })).isError).toBe(true);

  expect(await call("str_replace", EDIT)).toMatchObject({
    isError: true,
    text: expect.stringContaining("--allow-edits"),
  });
  expect(await call("impact", {})).toMatchObject({ isError: true, text: expect.stringContaining("node_id") });
  await expect(call("frobnicate")).rejects.toThrow(/no tool/);
  const [engine] = childrenOf(pid);
  await client.close();
  await expect.poll(() => [pid, engine.pid].some(isAlive), { timeout: 10_000 }).toBe(false);
});

test("an idle server ends its engine, and starts another that has the index", async () => {
  const hurried = `
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (action, delay) => setTimeout(action, delay === ${REST_AFTER_MS} ? 500 : delay);`;
  const preload = pathToFileURL(join(writeFiles(scratch(), { "hurried.mjs": hurried }), "hurried.mjs"));
  const { data, pid } = await connect(repository(SHOP), [], { variables: { NODE_OPTIONS: `--import=${preload}` } });
  expect(await data("status")).toMatchObject({ files: 2, parsed: 2 });
  await expect.poll(() => childrenOf(pid), { timeout: 20_000 }).toEqual([]);
  expect(await data("status")).toMatchObject({ files: 2, parsed: 0 });
});

test("--allow-edits adds marked tools that still need a preview's state, and stay inside the project", async () => {
  const project = repository(SHOP);
  const { call, data, tools } = await connect(scratch(), ["--allow-edits", "--project", project]);
  const { annotations } = (await tools()).find(({ name }) => name === "tracedecay_str_replace");
  expect(annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  expect((await call("str_replace", EDIT)).isError).toBe(true);
  const [expected_state] = /sha256:\w+/.exec((await call("str_replace", { ...EDIT, dry_run: true })).text);
  const apply = { ...EDIT, expected_state, idempotency_key: "k" };
  expect((await call("str_replace", { ...apply, path: "../far.ts" })).text).toMatch(/never changes/);
  expect((await call("str_replace", apply)).isError).toBe(false);
  expect((await data("str_replace", apply)).replayed).toBe(true);
  expect(readFileSync(join(project, "price.ts"), "utf8")).toContain("return 2");
  expect(engineAt(project).run(["mcp", "--allow-edits=false"]).status).toBe(2);
});

test.each(["legacy", { pin: "2026-07-28" }])(
  "the client's roots choose the project, with the protocol %j",
  async (mode) => {
    const roots = [repository(SHOP)];
    const { data, tools } = await connect(scratch(), ["--all-tools"], { roots, versionNegotiation: { mode } });
    expect((await tools()).map(({ name }) => name)).toContain("tracedecay_call_chain");
    expect((await data("status")).project_root).toBe(roots[0]);
    roots[0] = repository(SHOP);
    expect((await data("status")).project_root).toBe(roots[0]);
  },
);

test("bad or missing roots fall back to the working directory", async () => {
  const cwd = repository(SHOP);
  const replies = [
    () => ({ roots: [] }),
    () => ({ roots: [{ uri: cwd }] }),
    () => ({ roots: [{ uri: pathToFileURL(join(scratch(), "gone")).href }] }),
    () => ({ roots: [{ uri: pathToFileURL(join(repository(SHOP), "cart.ts")).href }] }),
    () => ({ roots: [{ uri: "file:///a%2Fb" }] }),
    () => Promise.reject(new Error("Method not found")),
    () => new Promise(() => {}),
  ];
  const { data } = await connect(cwd, [], { roots: () => replies.shift()() });
  while (replies.length > 0) expect((await data("status")).project_root).toBe(cwd);
});

test("a first call reports progress, and cancelling it does not stop the index", async () => {
  const { call } = await connect(writeFiles(scratch(), chainOfFiles(1200)));
  const abort = new AbortController();
  const onprogress = ({ message }) => /[1-9]\d*\//.test(message) && abort.abort(new Error(`cancelled at ${message}`));
  await expect(call("impact", { node_id: "step9" }, { signal: abort.signal, onprogress })).rejects.toThrow(
    /cancelled at \w+/,
  );
  const phases = [];
  const next = await call("impact", { node_id: "step9" }, { onprogress: ({ message }) => phases.push(message) });
  expect(next.isError).toBe(false);
  // An index that had been stopped would go on with fewer files to parse.
  expect(phases.filter((phase) => /pars/.test(phase) && !phase.endsWith("/1200"))).toEqual([]);
});
