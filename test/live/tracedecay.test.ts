import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { allowOnce, deny, piForTest, processesNaming, said } from "../support/pi.ts";
import { repository, scratch } from "../support/project.ts";

const bin = process.env.TRACEDECAY_BIN;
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

test.skipIf(!bin)("the binary at TRACEDECAY_BIN answers in Pi, and its stopped daemon stays stopped", async () => {
  const cwd = repository(CODE);
  const env = {
    PATH: process.env.PATH,
    HOME: scratch("home"),
    TRACEDECAY_BIN: bin,
    TRACEDECAY_OFFLINE: "1",
    DO_NOT_TRACK: "1",
  };
  const pi = await piForTest({ cwd, env, declare: ["tracedecay_str_replace"], timeoutMs: 240_000 });
  const call = (name, args, options?) => pi.callTool(`tracedecay_${name}`, args, options);
  const find = (name) => call("find_exact_symbol", { name });

  const stopped = await find("netPrice");
  expect(stopped.text).toContain("tracedecay daemon status");
  expect(stopped.text).not.toMatch(/install-service|daemon (run|start)/);
  expect(processesNaming(`${bin} daemon`)).toEqual([]);

  const daemon = spawn(bin, ["daemon", "run"], { cwd: env.HOME, env, stdio: "ignore" });
  const exited = once(daemon, "exit");
  onTestFinished(async () => void (daemon.kill() && (await exited)));
  await expect.poll(() => execFileSync(bin, ["init"], { cwd, env, stdio: "pipe" }), WAIT).toBeDefined();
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
