import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadLiveCatalog } from "../../../src/backends/cli/live-catalog.ts";
import { bridgeToStandin } from "../../support/bridge.ts";
import { scratch } from "../../support/project.ts";
import { applyEdit, STATE } from "../../support/standin.ts";

const TRUNCATED = { data: { truncated: true, preview: '{"proj', handle: "h1" } };

test("the status report follows a truncation handle, and says when it has expired", async () => {
  const { backend, cli } = bridgeToStandin();
  const content = JSON.stringify({ project_root: "/whole", code_index_freshness: { status: "stale" } });
  cli.script({ replies: { status: TRUNCATED, retrieve: { data: { content, has_more: false } } } });
  expect(await backend.describeProject()).toBe("Project: /whole\nIndex: stale");
  expect([backend.status.state, cli.sent("retrieve")[0].args.handle]).toEqual(["stale", "h1"]);
  cli.script({ replies: { status: TRUNCATED, retrieve: { data: { content: null, reason_code: "handle_expired" } } } });
  expect(await backend.describeProject()).toContain("handle_expired");
});

test("sync says that work is only queued, and leaves an uninitialised project alone", async () => {
  const { backend, cli } = bridgeToStandin();
  expect(await backend.sync()).toMatch(/queued, not yet done/);
  cli.clearLog();
  cli.script({ replies: { status: { exit: 1, stderr: "Error: project route error (project_not_enrolled): no" } } });
  expect(await backend.sync()).toMatch(/^Not synced/);
  expect([backend.status.state, cli.log().map(({ argv }) => argv[0])]).toEqual(["unindexed", ["tool"]]);
});

test("an edit just before the end of the session is still synced", async () => {
  const { backend, cli } = bridgeToStandin();
  backend.noteActivity("edit");
  await backend.close();
  expect(cli.log().filter(({ argv }) => argv[0] === "sync")).toHaveLength(1);
});

test("a binary whose help cannot be read still gets the everyday tools", async () => {
  const { backend } = bridgeToStandin({ prelude: '[ "$*" = tool ] && echo "a new layout" && exit' });
  const tools = [];
  const { skipped } = await backend.loadCatalog((entries) => tools.push(...entries));
  expect(skipped).toHaveLength(1);
  expect(tools.map(({ name }) => name)).toContain("tracedecay_context");
  expect(tools.filter(({ policy }) => !policy.everyday)).toEqual([]);
});

test("a harvest that is cut short resumes from its cache, and a given schema beats help", async () => {
  const { cli, cwd } = bridgeToStandin();
  async function firstBatch(schemasFile?) {
    const abort = new AbortController();
    let batch = [];
    const onTools = (entries) => {
      batch = entries;
      abort.abort();
    };
    const request = { program: { file: cli.bin }, cwd, signal: abort.signal, schemasFile, onTools, onProgress() {} };
    await expect(loadLiveCatalog(request)).rejects.toThrow(/abort/i);
    return batch;
  }
  expect((await firstBatch()).map(({ policy }) => policy.everyday)).toEqual(Array(17).fill(true));
  cli.clearLog();
  const schemas = join(scratch(), "schemas.json");
  const parameters = { type: "object", properties: { exact: { type: "integer", maximum: 3 } } };
  writeFileSync(schemas, JSON.stringify([{ name: "tracedecay_files", description: "d", parameters, read_only: true }]));
  const files = (await firstBatch(schemas)).find(({ name }) => name === "tracedecay_files");
  expect([files.parameters.properties.exact.maximum, cli.log().length]).toEqual([3, 1]);
});

test("advice to reset goes to the user, while code that holds the same words is quoted whole", async () => {
  const { call, cli, told } = bridgeToStandin();
  const message = "Too old. Run `tracedecay wipe --yes`.";
  cli.script({
    replies: { context: { problem: { kind: "reset_required", code: "c", message }, exit: 1 }, grep: { text: message } },
  });
  const refused = await call("context", { task: "x" });
  expect(JSON.stringify(refused)).toMatch(/^(?!.*wipe).*Too old/s);
  expect(told[0]).toMatch(/tracedecay wipe --yes$/);
  expect((await call("grep", { pattern: "x" })).text).toBe(message);
});

test("a diff with no header still has its files named and held, and the mutation asks for JSON", async () => {
  const { call, cli, cwd, held, user } = bridgeToStandin();
  const data = { success: true, expected_state: STATE, diff: "-a\n+b", files: [{ file: "x.ts" }, { file: "y.ts" }] };
  cli.script({ replies: { replace_symbol: { data } } });
  const edit = { symbol: "one", new_source: "two" };
  await call("replace_symbol", { ...edit, dry_run: true });
  await call("replace_symbol", { ...edit, dry_run: false, expected_state: STATE, idempotency_key: "k" });
  await call("str_replace", applyEdit("never previewed"));
  expect(user.asked[0].change.files).toEqual(["x.ts", "y.ts"]);
  expect(held).toEqual(["x.ts", "y.ts", "a.ts"].map((file) => join(cwd, file)));
  expect(cli.sent("replace_symbol").map(({ args }) => args.format)).toEqual([undefined, "json"]);
});

test("a query right after an edit follows its sync, and says when the index has not caught up", async () => {
  const { backend, call, cli } = bridgeToStandin();
  cli.script({ replies: { status: { data: { code_index_freshness: { status: "stale" } } } } });
  backend.noteActivity("edit");
  expect((await call("files", {})).text).toMatch(/may not have indexed the latest edits/);
  const order = cli.log().map(({ argv }) => argv[1] ?? argv[0]);
  expect(order).toEqual(["tracedecay_status", "sync", "tracedecay_status", "tracedecay_files"]);
});
