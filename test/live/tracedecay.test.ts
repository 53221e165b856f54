// The bridge and the generator against the real `tracedecay`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { readCatalog } from "../../src/catalog/file.ts";
import { allowOnce, deny, piForTest, processesNaming, said } from "../support/pi.ts";
import { PACKAGE_ROOT, repository, scratch } from "../support/project.ts";
import { TRACEDECAY as bin } from "./support/tracedecay.ts";

const WAIT = { timeout: 120_000, interval: 1000 };
const CODE = {
  "src/price.ts": [
    "export function netPrice() {",
    "  return 100;",
    "}",
    "export function grossPrice() {",
    "  return netPrice() * 1.19;",
    "}",
  ],
};

// No setting turns off its check for updates, so it gets a proxy that hangs up.
const proxy = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
await once(proxy, "listening");
afterAll(() => void proxy.close());

const offline = () => ({
  PATH: process.env.PATH,
  HOME: scratch("home"),
  ALL_PROXY: `http://127.0.0.1:${proxy.address().port}`,
  NO_PROXY: "127.0.0.1",
  TRACEDECAY_OFFLINE: "1",
  DO_NOT_TRACK: "1",
});

/** Resolves once the daemon listens. An earlier `init` would work alone, and take the lock that the daemon needs. */
async function startDaemon(env) {
  const daemon = spawn(bin, ["daemon", "run"], { cwd: env.HOME, env, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(daemon, "exit");
  onTestFinished(async () => void (daemon.kill() && (await exited)));
  let log = "";
  daemon.stderr.on("data", (chunk) => (log += chunk));
  await expect.poll(() => log, WAIT).toContain("daemon_listening");
}

test("every tool is read from its help, and the types compile", async () => {
  const out = scratch();
  const run = execa({ cwd: PACKAGE_ROOT, env: offline(), extendEnv: false });
  const { stdout } = await run(process.execPath, ["codegen/main.ts", "--bin", bin, "--out", out]);
  const tools = new Map(readCatalog(join(out, "catalog/tracedecay.json")).tools.map((tool) => [tool.name, tool]));

  expect(stdout).not.toContain("Skipped");
  expect(tools.get("tracedecay_context")).toMatchObject({ read_only: true, parameters: { required: ["task"] } });
  expect(tools.get("tracedecay_str_replace")).toMatchObject({ read_only: false });
  const tsc = [join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc"), "--noEmit", "--strict"];
  await run(process.execPath, [...tsc, "src/generated/tracedecay-types.ts"], { cwd: out });
});

test("it answers in Pi, and its stopped daemon stays stopped", async () => {
  const cwd = repository(CODE);
  const env = { ...offline(), TRACEDECAY_BIN: bin };
  const pi = await piForTest({ cwd, env, declare: ["tracedecay_str_replace"], timeoutMs: 240_000 });
  const call = (name, args, options?) => pi.callTool(`tracedecay_${name}`, args, options);
  const find = (name) => call("find_exact_symbol", { name });

  const stopped = await find("netPrice");
  expect(stopped.text).toContain("tracedecay daemon status");
  expect(stopped.text).not.toMatch(/install-service|daemon (run|start)/);
  expect(processesNaming(`${bin} daemon`)).toEqual([]);

  await startDaemon(env);
  await execa(bin, ["init"], { cwd, env, extendEnv: false, stdin: "ignore" });
  await expect.poll(async () => (await find("netPrice")).text, WAIT).toContain("src/price.ts");

  const [node_id] = /[\w.]+:[0-9a-f]{32,}/.exec((await find("netPrice")).text);
  expect((await call("context", { task: "gross price", max_tokens: 1500 })).text).toContain("grossPrice");
  expect((await call("impact", { node_id })).text).toContain("grossPrice");

  const edit = { path: "src/price.ts", old_str: "grossPrice", new_str: "totalPrice" };
  const source = () => readFileSync(join(cwd, edit.path), "utf8");
  const preview = await call("str_replace", { ...edit, dry_run: true });
  expect([preview.isError, preview.dialogs]).toEqual([false, []]);
  // Only V2 has the two identities.
  const [expected_state] = /sha256:\w+/.exec(preview.text) ?? [];
  const apply = { ...edit, dry_run: false, ...(expected_state && { expected_state, idempotency_key: "rename" }) };
  expect((await call("str_replace", apply, { confirm: deny })).isError).toBe(true);
  expect(source()).toContain("grossPrice");
  expect((await call("str_replace", apply, { confirm: allowOnce })).isError).toBe(false);
  expect(source()).toContain("totalPrice");
  expect(await said(pi, "/tracedecay-sync")).toMatch(/done|complete|queued/i);
  await expect.poll(async () => (await find("totalPrice")).text, WAIT).toContain("src/price.ts");
  expect(await said(pi, "/tracedecay")).toContain("TraceDecay: ready");
});
