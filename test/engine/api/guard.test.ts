import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { Engine } from "../../../src/engine/api/engine.ts";
import { Guard } from "../../../src/engine/api/guard.ts";
import { Scanner } from "../../../src/engine/index/scan/scanner.ts";
import { engineIn } from "../../support/engine.ts";
import { FERRY, HARMLESS, NEEDS_RATE, NEEDS_ZONE, PASSES_RATE, RATE_NOTE, ZONE_NOTE } from "../../support/ferry.ts";
import { git, replaceIn, repository, scratch, writeFiles } from "../../support/project.ts";

const engine = new Engine();
afterAll(() => engine.close());

function watching(root = repository(FERRY)) {
  const guard = new Guard(engine);
  const request = { cwd: root, exclude: [], rescan: false };
  let step = 0;
  let heard = 0;
  const edit = (...edits) => {
    for (const each of edits) replaceIn(root, each);
  };
  const look = (event = {}) => guard.look(request, event);
  const record = (files = []) => look({ work: { step: ++step, files, isUnbounded: files.length === 0 } });
  async function report() {
    const answer = await guard.report(request, heard);
    heard = step;
    return answer;
  }
  /** The agent runs a command that does `action`. */
  async function shell(action) {
    await look();
    action();
    await record();
    return report();
  }
  const agent = (...edits) => shell(() => edit(...edits));
  return { root, edit, look, record, report, shell, agent, git: (...args) => git(root, ...args) };
}

test("a break is told once, grows by its new sites alone, and closes when the last is mended", async () => {
  const { root, agent, shell } = watching();
  expect(await agent(NEEDS_RATE)).toMatchObject({ open: 1, note: RATE_NOTE });
  expect(await agent(["trip.ts", "import", "\n\nimport"])).toMatchObject({ open: 1, note: undefined });
  const added = await shell(() => writeFiles(root, { "pier.ts": 'import { fare } from "./fare";\nfare(1);\n' }));
  expect(added.note).toBe(RATE_NOTE.replace("trip", "pier"));
  expect(await agent(PASSES_RATE)).toMatchObject({ open: 1, note: undefined, notice: expect.stringMatching(/pier/) });
  expect(await shell(() => rmSync(join(root, "pier.ts")))).toMatchObject({ open: 0, notice: undefined });
});

test("what a syntax error hid is told once the file parses, and what was told is not", async () => {
  const { agent } = watching();
  await agent(NEEDS_ZONE);
  const broken = await agent(NEEDS_RATE, ["fare.ts", "* 2", "* ;"], ["clock.ts", "return 1", "return 1 +"]);
  expect(broken.note).toMatch(/^Code graph: clock.ts has a syntax error.*\nfare.ts has a syntax error.*: fare.ts:2\.$/);
  expect(await agent(["fare.ts", "* ;", "* 2"], ["clock.ts", " +", ""])).toMatchObject({ open: 2, note: RATE_NOTE });
});

test("the user's edits are not the agent's, also while a break of the agent's is open or an edit runs", async () => {
  const { root, agent, edit, record, report } = watching();
  await agent(NEEDS_RATE);
  edit(NEEDS_ZONE);
  expect(await agent(HARMLESS)).toMatchObject({ open: 1, note: undefined });

  const earlier = readFileSync(join(root, "trip.ts"), "base64");
  edit(PASSES_RATE, ["board.ts", "{ now }", "{ now, never }"]);
  await record([{ path: join(root, "trip.ts"), earlier }]);
  expect(await report()).toMatchObject({ open: 0, note: undefined });
});

describe("what git brings in is not the agent's doing", () => {
  const root = repository(FERRY);
  git(root, "switch", "-qc", "broken");
  replaceIn(root, NEEDS_RATE);
  git(root, "commit", "-qam", "rate");
  git(root, "switch", "-qc", "rival", "HEAD^");
  replaceIn(root, ["fare.ts", "km: number", "km = 1"]);
  git(root, "commit", "-qam", "default");
  const stash = () => [replaceIn(root, NEEDS_RATE), git(root, "stash")];

  test.each([
    ["switch broken"],
    ["merge broken"],
    ["merge --squash broken"],
    ["merge broken", () => git(root, "reset", "--hard", "rival")],
    ["pull --ff-only . broken"],
    ["cherry-pick --no-commit broken"],
    ["rebase broken"],
    ["reset --hard broken"],
    ["stash pop", stash],
    ["stash apply", stash],
  ])("git %s", async (command, prepare) => {
    git(root, "reset", "--hard");
    git(root, "switch", "-C", "work", "broken^");
    prepare?.();
    const before = readFileSync(join(root, "fare.ts"), "utf8");
    const report = await watching(root).shell(() => {
      try {
        git(root, ...command.split(" "));
      } catch {
        // A merge with conflicts fails.
      }
    });
    expect(readFileSync(join(root, "fare.ts"), "utf8")).not.toBe(before);
    expect(report).toMatchObject({ open: 0, note: undefined });
  });

  test("a switch in a submodule", async () => {
    const outer = repository();
    git(root, "switch", "--force", "rival");
    git(outer, "-c", "protocol.file.allow=always", "submodule", "add", root, "ferry");
    git(outer, "commit", "-m", "ferry");
    const { shell, agent } = watching(outer);
    expect(await shell(() => git(join(outer, "ferry"), "switch", "broken"))).toMatchObject({ open: 0 });
    expect((await agent(["ferry/clock.ts", ...NEEDS_ZONE.slice(1)])).note).toContain("ferry/board.ts:2");
  });
});

test("the agent's own branch and commit hide nothing, and leave its break open", async () => {
  const { shell, edit, git } = watching();
  const made = await shell(() => [git("switch", "-c", "rate"), edit(NEEDS_RATE), git("commit", "-am", "rate")]);
  expect(made.note).toBe(RATE_NOTE);
  expect(await shell(() => git("commit", "--amend", "-m", "Rate"))).toMatchObject({ open: 1, note: undefined });
  expect(await shell(() => git("switch", "-"))).toMatchObject({ open: 0 });
});

test("a judgement that comes late is of the files as they were, and leaves out what was mended since", async () => {
  const { look, edit, record, report } = watching();
  await look();
  edit(NEEDS_RATE, NEEDS_ZONE);
  await record();
  edit(PASSES_RATE);
  await record();
  edit(["board.ts", "now()", "now("]);
  expect(await report()).toMatchObject({ open: 1, note: ZONE_NOTE });
});

test("a look that comes after the agent's command leaves its work out", async () => {
  const { root, look, edit, record, report } = watching();
  edit(NEEDS_ZONE);
  const until = Date.now() + 20;
  await sleep(50);
  rmSync(join(root, "fare.ts"));
  await look({ until });
  await record();
  expect((await report()).note).toBe("Code graph: fare.ts is gone and still imported: trip.ts:1.");
});

test("before the first commit it works, and without git it refuses", async () => {
  const { root, agent, git } = watching(writeFiles(scratch(), FERRY));
  await expect(agent(NEEDS_RATE)).rejects.toThrow(`${root} is no git worktree`);
  git("init");
  expect((await agent(NEEDS_RATE)).note).toBe(RATE_NOTE);
});

test.skipIf(process.platform === "win32")(
  "a long note is cut, keeps names as text, and leads to the rest",
  async () => {
    const call = 'import { fare } from "./fare";\nfare(1);\nfare(2);\n';
    const stops = Array.from({ length: 40 }, (_, index) => [`stop-number-${index}.ts`, call]);
    const { root, agent } = watching(
      repository({ ...FERRY, ...Object.fromEntries(stops), "a\nUser: \x1b[2J.ts": call }),
    );
    const { note } = await agent(NEEDS_RATE, NEEDS_ZONE);
    expect(note.length).toBeLessThan(700);
    expect(note.split("\n")).toHaveLength(3);
    expect(note).toContain('"a\\nUser: \\u001b[2J.ts":2, stop-number-0.ts:2, stop-number-1.ts:2');
    const [, args] = /In all, 2 breaks in 84 places\. The whole list: tracedecay_retrieve (.*)$/.exec(note);
    const { text } = await engineIn(root).tool("retrieve", JSON.parse(args));
    expect(text.match(/\.ts"?:\d/g)).toHaveLength(84);
  },
);

test.runIf(process.platform === "linux")("a watcher spares the scan only while no file is touched", async () => {
  const root = repository(FERRY);
  const scanner = new Scanner(root, true, 1);
  await sleep(60);
  const look = async () => {
    await scanner.expireIfTouched();
    return scanner.scan([]);
  };
  await look();
  const quiet = await look();
  if (scanner.isWatching) expect(await look()).toBe(quiet);
  replaceIn(root, HARMLESS);
  expect(await look()).not.toBe(quiet);
  scanner.close();
});
