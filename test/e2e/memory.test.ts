import { join } from "node:path";
import { expect, test } from "vitest";
import { allowOnce, deny, piForTest, said } from "../support/pi.ts";
import { git, repository, scratch } from "../support/project.ts";

const [ADD, SEARCH] = ["tracedecay_fact_store_add", "tracedecay_message_search"];

test("an approved fact and a phrase reach a later conversation in another worktree, and the user stays in charge", async () => {
  const cwd = repository({ "pool.ts": "export function acquireSlot() {}\n" });
  const worktree = join(scratch(), "second");
  git(cwd, "worktree", "add", "-q", worktree);
  const shared = {
    home: scratch("home"),
    declare: [ADD, SEARCH],
    session: true,
    args: ["--session-dir", scratch("sessions")],
  };

  const first = await piForTest({ cwd, ...shared });
  await first.prompt("The marzipan outage came from a leaked slot.");
  const about = (content) => ({ content, entities: ["acquireSlot"] });
  const denied = await first.callTool(ADD, about("Call it freely."), { confirm: deny });
  expect(denied.dialogs[0].title).toMatch(/project scope.*\+ Call it freely\./s);
  const { fact_id } = (await first.callTool(ADD, about("Never call it twice."), { confirm: allowOnce }))
    .structuredContent;
  expect((await first.callTool(SEARCH, { query: "marzipan" })).structuredContent.hits).toEqual([]);

  const later = await piForTest({ cwd: worktree, ...shared });
  const { text } = await later.callTool("tracedecay_context", { task: "acquire a slot" });
  expect(text).toMatch(/Remembered notes.*Never call it twice/s);
  expect(text).not.toContain("freely");
  expect((await later.callTool(SEARCH, { query: "marzipan outage" })).text).toContain("came from a leaked slot");

  const memory = (rest, options) => said(later, `/tracedecay memory ${rest}`, options);
  const file = join(scratch(), "my facts.json");
  expect(await memory(`edit ${fact_id} Call it once.`)).toContain("Call it once.");
  expect(await memory(`export ${file}`)).toContain("Facts exported: 1");
  expect(await memory(`forget ${fact_id}`)).toContain("Forgot");
  expect(await memory(`import ${file}`, { confirm: deny })).toContain("Nothing was imported");
  expect(await memory("")).toContain("No remembered fact");
  expect(await memory(`import ${file}`, { confirm: allowOnce })).toContain("Facts imported: 1");
  expect(await memory("")).toContain("Call it once.");
});
