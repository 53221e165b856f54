import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bridgeToStandin } from "../support/bridge.ts";
import { git, repository, scratch } from "../support/project.ts";
import { applyEdit } from "../support/standin.ts";

const NODE = `symbol.v1.sha256:${"c".repeat(64)}`;
const HANDLE = `rh_${"d".repeat(24)}`;
const ISSUING = { text: `${NODE} using handle \`${HANDLE}\``, data: { next_cursor: "c.1/+=" } };

test.each([
  ["impact", { node_id: NODE }],
  ["retrieve", { handle: HANDLE }],
  ["search", { query: "x", cursor: "c.1/+=" }],
  ["callers", { node_id: "n", meta: { projection: "evidence", order: "source_position", cursor: "c.1/+=" } }],
])("%s takes a token back to the project that issued it, also after a restart", async (name, args) => {
  const { call, cli, restart } = bridgeToStandin();
  const other = repository();
  cli.script({ replies: { context: ISSUING } });
  await call("context", { task: "x", project: other });
  restart();
  expect((await call(name, args)).text).toContain(`Answered from the project ${other}`);
  expect(cli.sent(name)).toMatchObject([{ cwd: other, args }]);
  expect(cli.log().flatMap(({ argv }) => argv)).not.toContain("--project");
});

test("an id is refused in a mutation until the current project has issued it too", async () => {
  const { call, cli, cwd, records } = bridgeToStandin();
  const other = repository();
  const args = { node_id: NODE, qualified_name: "a", kind: "function", file: "a.ts", old_name: "a", new_name: "b" };
  cli.script({ replies: { context: ISSUING } });
  await call("context", { task: "x", project: other });
  expect((await call("rename_symbol", args)).text).toContain(`came from ${other}`);
  await call("context", { task: "x" });
  await call("rename_symbol", args);
  expect(cli.sent("rename_symbol")).toMatchObject([{ cwd }]);
  const tokens = Array(3).fill(expect.stringMatching(/^[0-9a-f]{12}$/));
  expect(records).toEqual([
    { format: 1, directory: other, tokens },
    { format: 1, directory: null, tokens },
  ]);
});

test("a link to the current project is no other project, and a missing one is named", async () => {
  const { call, cwd } = bridgeToStandin();
  const link = join(scratch(), "link");
  symlinkSync(cwd, link);
  expect((await call("files", { project: link })).text).toBe("answer from files");
  expect((await call("files", { project: "nowhere" })).text).toContain(`${join(cwd, "nowhere")} is not a directory`);
});

test.each([
  ["is not enrolled", () => ({ exit: 1, stderr: "Error: project route error (project_not_enrolled): no" })],
  ["is served from another root", (primary) => ({ data: { project_root: primary } })],
])("a worktree that %s reads from its source and changes nothing, until it has an index", async (_how, reply) => {
  const primary = repository({ "a.ts": "one" });
  const cwd = join(primary, ".wt/x");
  git(primary, "worktree", "add", "-q", cwd);
  const { call, cli, user, backend } = bridgeToStandin({ cwd });
  cli.script({ replies: { active_project: reply(primary) } });

  expect((await call("files", {})).text).toContain(`Answered from the source project ${primary}`);
  expect((await call("str_replace", applyEdit("k"))).text).toContain(
    `${cwd} has no index of its own and reads from ${primary}`,
  );
  expect(await backend.sync()).toMatch(/^Not synced/);
  expect([user.asked, cli.sent("str_replace")]).toEqual([[], []]);
  cli.script({});
  expect((await call("files", {})).text).toBe("answer from files");
  expect(cli.sent("files").map((sent) => sent.cwd)).toEqual([primary, cwd]);
});

test("a worktree whose server is unknown takes no mutation", async () => {
  const cwd = join(scratch(), "linked");
  git(repository(), "worktree", "add", "-q", cwd);
  const { call, cli } = bridgeToStandin({ cwd });
  cli.script({ replies: { active_project: { exit: 101, stderr: "panicked" } } });
  expect((await call("str_replace", applyEdit("k"))).text).toMatch(/did not confirm/);
  expect(cli.sent("str_replace")).toEqual([]);
});
