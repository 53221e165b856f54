// Pi asks for consent only in its terminal UI, so here a function answers. test/live/codegraph.test.ts has the dialog.
import { existsSync, mkdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { CodegraphBackend } from "../../../src/backends/codegraph/backend.ts";
import { companionStandin, linkedWorktree } from "../../support/companions.ts";
import { git, repository, scratch, writeFiles } from "../../support/project.ts";

const INDEX = { ".codegraph/codegraph.db": "index" };
const WAIT = { timeout: 30_000 };

function open(answer?, program = companionStandin("codegraph")) {
  const closing = new AbortController();
  const session = {
    cwd: scratch(),
    signal: closing.signal,
    askConsent: vi.fn(async () => answer),
    watch: vi.fn(),
    warn: vi.fn(),
    statusChanged() {},
  };
  const backend = new CodegraphBackend(program.file, session);
  onTestFinished(() => {
    closing.abort();
    return backend.close();
  });
  const explore = (projectPath, signal = closing.signal) =>
    backend.send({ args: { query: "q", projectPath }, route: { directory: session.cwd }, signal });
  const indexed = () => program.calls("init").map(({ cwd }) => cwd);
  return { ...session, backend, program, explore, indexed };
}

test("one consent covers the worktrees of a repository, and each gets an index of its own", async () => {
  const primary = repository();
  const worktrees = ["a", "b"].map((name) => linkedWorktree(primary, name).root);
  const { explore, askConsent, indexed, program } = open(true);
  await Promise.all(worktrees.map((root) => explore(root)));
  expect(askConsent).toHaveBeenCalledOnce();
  expect(indexed()[0]).toBe(primary);
  expect(indexed().slice(1).sort()).toEqual(worktrees.sort());
  for (const { env } of program.calls("init")) expect(env.CODEGRAPH_FORCE_WATCH).toBe("1");
});

test("a decline is kept until its file is deleted, and an unanswered question is not", async () => {
  const primary = repository();
  const { root } = linkedWorktree(primary);
  const declined = join(primary, ".git/pi-codegraph-declined");
  await expect(open(undefined).explore(root)).rejects.toThrow(/neither has its primary.*codegraph init/);
  expect(existsSync(declined)).toBe(false);

  await expect(open(false).explore(root)).rejects.toThrow(`delete ${declined}`);
  const later = open(true);
  await expect(later.explore(root)).rejects.toThrow("declined");
  expect(later.askConsent).not.toHaveBeenCalled();
  rmSync(declined);
  await later.explore(root);
  expect(later.indexed()).toEqual([primary, root]);
});

test("an index that came with the repository, or through a link, is no opt-in", async () => {
  const committed = repository(INDEX);
  const { root } = linkedWorktree(committed);
  rmSync(join(root, ".codegraph"), { recursive: true });
  const { explore, indexed } = open(true);
  await expect(explore(root)).rejects.toThrow("is no opt-in");

  const linking = repository();
  symlinkSync(join(committed, ".codegraph"), join(linking, ".codegraph"));
  await expect(explore(linking)).rejects.toThrow("goes through a link");
  expect(indexed()).toEqual([]);
});

test("each path that selects no indexed worktree gets its own guidance, and nothing is asked or made", async () => {
  const primary = repository({ "a.ts": "" });
  const bare = scratch();
  git(bare, "init", "-q", "--bare");
  const { explore, askConsent, indexed, warn } = open(true);
  await expect(explore(join(primary, "gone"))).rejects.toThrow(/Invalid directory.*does not exist/);
  await expect(explore(join(primary, "a.ts"))).rejects.toThrow(/Invalid directory.*is a file/);
  await expect(explore(undefined)).rejects.toThrow(/not in a git worktree.*projectPath/);
  await expect(explore(bare)).rejects.toThrow("bare repository");
  await expect(explore(primary)).rejects.toThrow("a primary checkout is never indexed unasked");
  expect([askConsent.mock.calls, warn.mock.calls, indexed()]).toEqual([[], [], []]);
});

test("a subfolder and a link share one setup, which outlives a cancelled query", async () => {
  const { root } = linkedWorktree(writeFiles(repository({ "src/a.ts": "" }), INDEX));
  const link = join(scratch(), "link");
  symlinkSync(root, link);
  const { explore, program, indexed, watch } = open();
  program.set("hold init");
  const cancel = new AbortController();
  const [first, second] = [explore(join(root, "src"), cancel.signal), explore(link)];
  await expect.poll(indexed, WAIT).toEqual([root]);
  cancel.abort();
  await expect(first).rejects.toThrow("cancelled while it waited");
  program.clear("hold init");
  expect((await second).text).toContain(root);
  expect(indexed()).toEqual([root]);
  expect(watch.mock.calls.map(([watched]) => watched)).toEqual([root]);
});

test("a second session waits for the lock and does not index again", async () => {
  const { root, lock } = linkedWorktree(writeFiles(repository(), INDEX));
  const first = open();
  const second = open(undefined, first.program);
  first.program.set("hold init");
  const queries = [first.explore(root)];
  await expect.poll(() => existsSync(lock), WAIT).toBe(true);
  queries.push(second.explore(root));
  await expect.poll(() => second.backend.setups.get(root)?.state, WAIT).toBe("busy");
  first.program.clear("hold init");
  await Promise.all(queries);
  expect([first.indexed(), existsSync(lock)]).toEqual([[root], false]);
});

test("a lock whose holder was killed is reported and never removed", async () => {
  const { root, lock } = linkedWorktree(writeFiles(repository(), INDEX));
  mkdirSync(lock);
  const minuteAgo = new Date(Date.now() - 60_000);
  utimesSync(lock, minuteAgo, minuteAgo);
  const { explore, indexed } = open();
  await expect(explore(root)).rejects.toThrow(/interrupted.*codegraph index \. && rmdir/s);
  expect([indexed(), existsSync(lock)]).toEqual([[], true]);
});
