import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { listUnsettled } from "../../src/runtime/unsettled.ts";
import { bridgeToStandin } from "../support/bridge.ts";
import { applyEdit, LOST_REPLY, STATE } from "../support/standin.ts";

async function interrupted() {
  const setup = bridgeToStandin();
  setup.cli.script({ replies: { str_replace: LOST_REPLY } });
  const first = await setup.call("str_replace", applyEdit("first"));
  setup.cli.script({});
  setup.restart();
  return { ...setup, first, keys: () => setup.cli.sent("str_replace").map(({ args }) => args.idempotency_key) };
}

test("the same change waits under a new key, state or spelling of its path, while other changes go on", async () => {
  const { call, first, keys, user } = await interrupted();
  expect(first.text).toMatch(/Outcome unknown.*"first".*tracedecay_source_edit_reconcile/);
  const twin = applyEdit("second", { path: "./a.ts", expected_state: `sha256:${"b".repeat(64)}` });
  expect((await call("str_replace", twin)).text).toMatch(/Not sent.*"first"/);
  await call("str_replace", applyEdit("other", { new_str: "three" }));
  expect([keys(), user.asked.length]).toEqual([["first", "other"], 2]);
});

test("a replay settles it only when it is answered", async () => {
  const { call, cli, cwd } = await interrupted();
  cli.script({ daemon: "down" });
  await call("str_replace", applyEdit("first"));
  expect(listUnsettled(cwd)).toMatchObject([{ tool: "tracedecay_str_replace", key: "first" }]);
  cli.script({});
  await call("str_replace", applyEdit("first"));
  expect(listUnsettled(cwd)).toEqual([]);
});

test("a reconcile tool settles it", async () => {
  const { call, keys } = await interrupted();
  const identities = { effect_id: "e", input_digest: STATE, idempotency_key: "first", attempt_idempotency_key: "try" };
  const args = { ...identities, kind: "str_replace", disposition: "confirm_rolled_back", confirm: true };
  expect(await call("source_edit_reconcile", args)).toMatchObject({ isError: false });
  await call("str_replace", applyEdit("second"));
  expect(keys()).toEqual(["first", "second"]);
});

test("a plain refusal leaves nothing to settle", async () => {
  const { call, cli, cwd } = bridgeToStandin();
  cli.script({ replies: { str_replace: { problem: { kind: "stale", code: "stale", message: "changed" }, exit: 1 } } });
  expect((await call("str_replace", applyEdit("k"))).text).not.toMatch(/unknown/);
  expect(listUnsettled(cwd)).toEqual([]);
});

test("twins in one message are sent once", async () => {
  const { call, cli } = bridgeToStandin();
  await Promise.all([call("str_replace", applyEdit("a")), call("str_replace", applyEdit("b"))]);
  expect(cli.sent("str_replace")).toHaveLength(1);
});

test("a timeout leaves a mutation with no key for the user to settle", async () => {
  const { call } = bridgeToStandin({ prelude: "sleep 30", timeoutMs: 200 });
  expect((await call("fact_store_add", { content: "x" })).text).toMatch(
    /Outcome unknown.*\/tracedecay settle.*timed out/s,
  );
  expect((await call("fact_store_add", { content: "x" })).text).toMatch(/Not sent/);
});

test("the record has format 1, and a damaged one still blocks", async () => {
  const { call, cwd, keys } = await interrupted();
  const [{ file }] = listUnsettled(cwd);
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({
    format: 1,
    tool: "tracedecay_str_replace",
    root: cwd,
    idempotency_key: "first",
    sent_at: expect.any(String),
    summary: expect.stringContaining("a.ts"),
  });
  writeFileSync(file, "{");
  await call("str_replace", applyEdit("second"));
  expect(keys()).toEqual(["first"]);
});
