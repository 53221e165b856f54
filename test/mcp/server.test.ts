import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { childrenOf, isAlive } from "../support/pi.ts";
import { ENGINE_BIN, engineAt, repository, scratch, writeFiles } from "../support/project.ts";
import { chainOfFiles } from "../support/session.ts";

const SHOP = {
  "price.ts": ["export function price() { return 1; }"],
  "cart.ts": ['import { price } from "./price";', "export function cart() { return price(); }"],
};
const EDIT = { path: "price.ts", old_str: "1", new_str: "2" };

/** The official client, on a real server process. `roots` is read anew at each request for it. */
async function connect(cwd, flags = [], { roots, ...options } = {}) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: roots ? { roots: {} } : {}, ...options });
  if (roots)
    client.setRequestHandler("roots/list", () => ({ roots: roots.map((root) => ({ uri: pathToFileURL(root).href })) }));
  const env = { PATH: process.env.PATH, PI_TRACEDECAY_HOME: scratch("home") };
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
    return { text: result.content[0].text, isError: result.isError, data: result.structuredContent };
  }
  return { client, call, pid: transport.pid, tools: async () => (await client.listTools()).tools };
}

test("by default it lists the everyday tools, sees the client's edits, refuses its own, and ends with the client", async () => {
  const cwd = repository(SHOP);
  const { client, call, tools, pid } = await connect(cwd);
  expect((await tools()).map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(17).fill(true));
  const { data } = await call("context", { query: "price" });
  expect((await call("impact", { node_id: data.symbols[0].id })).text).toContain("cart.ts#cart");
  writeFiles(cwd, { "long.ts": [`export function long() {`, ...Array(4000).fill("  console.log(1);"), "}"] });
  expect((await call("source_body", { node_id: "long" })).text).toContain("tracedecay_retrieve");
  expect((await tools()).map(({ name }) => name)).toContain("tracedecay_retrieve");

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

test("--allow-edits adds marked tools that still need a preview's state, and stay inside the project", async () => {
  const project = repository(SHOP);
  const { call, tools } = await connect(scratch(), ["--allow-edits", "--project", project]);
  const { annotations } = (await tools()).find(({ name }) => name === "tracedecay_str_replace");
  expect(annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  expect((await call("str_replace", EDIT)).isError).toBe(true);
  const { expected_state } = (await call("str_replace", { ...EDIT, dry_run: true })).data;
  const apply = { ...EDIT, expected_state, idempotency_key: "k" };
  expect((await call("str_replace", { ...apply, path: "../far.ts" })).text).toMatch(/never changes/);
  expect((await call("str_replace", apply)).isError).toBe(false);
  expect((await call("str_replace", apply)).data.replayed).toBe(true);
  expect(readFileSync(join(project, "price.ts"), "utf8")).toContain("return 2");
  expect(engineAt(project).run(["mcp", "--allow-edits=false"]).status).toBe(2);
});

test.each(["legacy", { pin: "2026-07-28" }])(
  "the client's roots choose the project, with the protocol %j",
  async (mode) => {
    const roots = [repository(SHOP)];
    const { call, tools } = await connect(scratch(), ["--all-tools"], { roots, versionNegotiation: { mode } });
    expect((await tools()).map(({ name }) => name)).toContain("tracedecay_call_chain");
    expect((await call("status")).data.project_root).toBe(roots[0]);
    roots[0] = repository(SHOP);
    expect((await call("status")).data.project_root).toBe(roots[0]);
  },
);

test("a long call reports progress and can be cancelled, and the next one is answered", async () => {
  const { call } = await connect(writeFiles(scratch(), chainOfFiles(1200)));
  const abort = new AbortController();
  const onprogress = ({ message }) => abort.abort(new Error(`cancelled at ${message}`));
  await expect(call("impact", { node_id: "step9" }, { signal: abort.signal, onprogress })).rejects.toThrow(
    /cancelled at \w+/,
  );
  expect((await call("source_outline", { file: "step1.ts" })).text).toContain("helper19");
});
