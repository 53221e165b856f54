import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bridgeToStandin, entryOf } from "../support/bridge.ts";
import { repository, scratch } from "../support/project.ts";
import { applyEdit, EDIT, STATE } from "../support/standin.ts";

test.each([
  ["str_replace", { ...EDIT, dry_run: true }, 0],
  ["str_replace", applyEdit("k", { dry_run: undefined }), 1],
  ["move_symbol", { symbol: "one", dest_file: "b.ts" }, 0],
  ["move_symbol", { symbol: "one", dest_file: "b.ts", dry_run: false, expected_state: STATE, idempotency_key: "k" }, 1],
  ["fact_store_search", { query: "x" }, 0],
])("%s with %j asks %i times", async (name, args, dialogs) => {
  const { call, user } = bridgeToStandin();
  expect(await call(name, JSON.parse(JSON.stringify(args)))).toMatchObject({ isError: false });
  expect(user.asked).toHaveLength(dialogs);
});

test("dry_run on a tool that is not known to preview still needs approval", async () => {
  const { call, user, cli } = bridgeToStandin();
  user.decision = "deny";
  await call("str_replace", { ...EDIT, dry_run: true }, { entry: { policy: undefined } });
  expect([user.asked.length, cli.sent("str_replace").length]).toEqual([1, 0]);
});

test("approval shows a preview's diff only for the same arguments and state", async () => {
  const { call, user, cli } = bridgeToStandin();
  cli.script({ replies: { str_replace: { data: { expected_state: STATE, diff: "-one\n+two" } } } });
  user.decision = "deny";
  await call("str_replace", { ...EDIT, dry_run: true });
  await call("str_replace", applyEdit("k"));
  await call("str_replace", applyEdit("k", { new_str: "something else" }));
  await call("str_replace", applyEdit("k", { expected_state: `sha256:${"b".repeat(64)}` }));
  expect(user.asked.map(({ change }) => change?.diff)).toEqual(["-one\n+two", undefined, undefined]);
});

test("a session grant covers one tool in one project, until its schema changes", async () => {
  const { call, user } = bridgeToStandin();
  user.decision = "session";
  await call("fact_store_add", { content: "a" });
  await call("fact_store_add", { content: "b" });
  expect(user.asked).toHaveLength(1);
  await call("str_replace", applyEdit("k"));
  await call("fact_store_add", { content: "c" }, { cwd: repository() });
  const parameters = { ...entryOf("fact_store_add").parameters, required: [] };
  await call("fact_store_add", { content: "d" }, { entry: { parameters } });
  expect(user.asked).toHaveLength(4);
});

test("a mutation beyond the project is asked every time, whatever was granted", async () => {
  const { call, user, cwd } = bridgeToStandin();
  symlinkSync(scratch("outside"), join(cwd, "link"));
  user.allowed = ["tracedecay_fact_store_add", "tracedecay_str_replace"];
  user.decision = "session";
  await call("fact_store_add", { content: "a", memory_scope: "user" });
  await call("fact_store_add", { content: "b", memory_scope: "user" });
  for (const path of ["../a.ts", "link/a.ts", "a.ts"]) await call("str_replace", applyEdit("k", { path }));
  const memory = [expect.stringMatching(/memory/)];
  expect(user.asked.map(({ beyond }) => beyond)).toEqual([
    memory,
    memory,
    ["the outside path ../a.ts"],
    ["the outside path link/a.ts"],
  ]);
});

test.each([{ project_selector: { project_id: "x" } }, { project: "/elsewhere" }, { project_path: "/elsewhere" }])(
  "a mutation with %j is refused before any dialog",
  async (selector) => {
    const { call, user, cli } = bridgeToStandin();
    expect((await call("fact_store_add", { content: "a", ...selector })).text).toMatch(/refuses the project selector/);
    expect([user.asked, cli.log()]).toEqual([[], []]);
  },
);

test("an abort while the dialog is open is a refusal, even if the user then allows", async () => {
  const { call, approver, cli } = bridgeToStandin();
  const abort = new AbortController();
  const inTurn = (_signal, decide) =>
    decide(async () => {
      abort.abort();
      return "once";
    });
  const result = await call("str_replace", applyEdit("k"), { signal: abort.signal, approver: { ...approver, inTurn } });
  expect([result.isError, cli.log()]).toEqual([true, []]);
});
