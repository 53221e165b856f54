import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { linesOf, message, saveConversation } from "../../../support/conversations.ts";
import { engineIn } from "../../../support/engine.ts";
import { git, repository, scratch, writeFiles } from "../../../support/project.ts";

const POOL = "export function acquireSlot() {\n  return waitForFreeSlot(30);\n}\nexport function other() {}\n";
const call = (name, args, id = "c") => message("assistant", [{ type: "toolCall", id, name, arguments: args }]);

beforeEach(() => {
  process.env.PI_CODING_AGENT_DIR = scratch("agent");
});

function projectWithHistory() {
  const { root, tool } = engineIn(repository({ "src/pool.ts": POOL }));
  const save = (id, entries, cwd = root) => saveConversation(process.env.PI_CODING_AGENT_DIR, cwd, id, entries);
  const search = async (query) => (await tool("message_search", { query })).data.hits.map((hit) => hit.session_id);
  return { root, tool, save, search };
}

test("a hit has its date, the telling stretch with credentials masked, and how to resume", async () => {
  const { tool, save } = projectWithHistory();
  const text = `${"Some other words. ".repeat(40)}The lease expired as ghp_${"a1B2".repeat(9)} was revoked.`;
  const file = save("one", [message("user", "Why?"), message("assistant", [{ type: "text", text }])]);
  const answer = await tool("message_search", { query: "why do leases expire" });
  expect(answer.text).toMatch(/2026-03-04 assistant: ….*The lease expired as \[masked\] was revoked/);
  expect(answer.data.hits).toMatchObject([{ session_id: "one", resume: `pi --session ${file}` }]);
});

test("a subfolder and a worktree belong to the project, and a namesake folder and a nested repository do not", async () => {
  const { root, save, search } = projectWithHistory();
  const worktree = join(scratch(), "second");
  git(root, "worktree", "add", "-q", worktree);
  git(writeFiles(join(root, "nested"), { "a.ts": "" }), "init", "-q");
  const places = {
    sub: join(root, "src"),
    worktree,
    nested: join(root, "nested"),
    namesake: writeFiles(`${root}-src`, { a: "" }),
  };
  for (const [id, cwd] of Object.entries(places)) save(id, [message("user", "lease")], cwd);
  expect((await search("lease")).sort()).toEqual(["sub", "worktree"]);
});

test("it follows a file that grows, is written anew or goes, and names one that is damaged", async () => {
  const { tool, save, search } = projectWithHistory();
  const file = save("one", [message("user", "first")]);
  const next = linesOf([message("user", "second")]);
  appendFileSync(file, next.slice(0, 20));
  expect([await search("first"), await search("second")]).toEqual([["one"], []]);
  appendFileSync(file, next.slice(20));
  expect(await search("second")).toEqual(["one"]);
  writeFileSync(file, `${readFileSync(file, "utf8").replace("second", "replaced")}{broken\n`);
  expect([await search("second"), await search("replaced")]).toEqual([[], ["one"]]);
  expect((await tool("message_search", { query: "first" })).text).toContain(`Not read in full: ${file}`);
  rmSync(file);
  expect(await search("first")).toEqual([]);
});

test("sessions_for tells a change of the symbol from a read of its file, and skips failed calls", async () => {
  const { root, tool, save } = projectWithHistory();
  const edits = [{ oldText: "take(1)", newText: "waitForFreeSlot(30)" }];
  save("reader", [call("read", { path: "pool.ts" })], join(root, "src"));
  save("editor", [message("user", "Make it wait"), call("edit", { path: join(root, "src/pool.ts"), edits })]);
  save("asker", [call("tracedecay_callers", { node_id: "acquireSlot" })]);
  save("denied", [
    call("write", { path: "src/pool.ts", content: POOL }),
    message("toolResult", [], { toolCallId: "c", isError: true }),
  ]);
  save("elsewhere", [call("read", { path: "src/other.ts" })]);
  expect((await tool("sessions_for", { node_id: "acquireSlot" })).data.hits).toMatchObject([
    { session_id: "editor", label: "changed it", excerpt: "Make it wait" },
    { session_id: "asker", label: "read it" },
    { session_id: "reader", label: "read its file" },
  ]);
});

test("a leading @ is part of a path, unless it is one that an earlier Pi dropped", async () => {
  const { root, tool, save } = projectWithHistory();
  writeFiles(root, { "@types/a.ts": POOL, "types/a.ts": POOL });
  save("kept", [call("read", { path: "@types/a.ts" })]);
  save("dropped", [call("read", { path: "@src/pool.ts" })]);
  const readers = async (node_id) => (await tool("sessions_for", { node_id })).data.hits.map((hit) => hit.session_id);
  expect(await readers("@types/a.ts")).toEqual(["kept"]);
  expect(await readers("types/a.ts")).toEqual([]);
  expect(await readers("src/pool.ts")).toEqual(["dropped"]);
});

test("a path may hold a #, and a file with a damaged header is named", async () => {
  const { root, tool, save } = projectWithHistory();
  writeFiles(root, { "C#/a.ts": POOL });
  save("reader", [call("read", { path: "C#/a.ts" })]);
  save("asker", [call("tracedecay_callers", { node_id: "C#/a.ts#other" })]);
  const damaged = save("damaged", []);
  writeFileSync(damaged, "{broken\n");
  const { data } = await tool("sessions_for", { node_id: "C#/a.ts" });
  expect([data.hits.map((hit) => hit.session_id).sort(), data.unread]).toEqual([["asker", "reader"], [damaged]]);
});
