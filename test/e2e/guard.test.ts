import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FERRY, HARMLESS, NEEDS_RATE, NEEDS_ZONE, PASSES_RATE, RATE_NOTE, ZONE_NOTE } from "../support/ferry.ts";
import { childrenOf, piForTest, said } from "../support/pi.ts";
import { git, replaceIn, repository, scratch, writeFiles } from "../support/project.ts";

const edit = ([path, oldText, newText]) => ({ name: "edit", args: { path, edits: [{ oldText, newText }] } });
const bash = (command) => ({ name: "bash", args: { command } });
const undo = ([path, old, replacement]) => [path, replacement, old];
const BADGE = "tracedecay-guard";

const notesIn = ({ messages }) =>
  messages.flatMap(({ content }) =>
    (typeof content === "string" ? [content] : content.map(({ text }) => text)).filter((text) =>
      /^Code graph/.test(text),
    ),
  );

/** The notes that a message earns. A busy machine may answer late, so it gets a second chance once the engine is idle. */
async function notesAfter(pi, ...calls) {
  const told = notesIn(pi.lastRequest).length;
  expect((await pi.callTools(calls)).filter(({ isError }) => isError)).toEqual([]);
  await pi.callTool("tracedecay_callers", { node_id: "trip" });
  await pi.callTools([{ name: "write", args: { path: "notes.txt", content: "" } }]);
  return notesIn(pi.lastRequest).slice(told);
}

const engineOf = (pi) => childrenOf(pi.pid).find(({ args }) => args.endsWith(" session"));

test("the model hears once of what it broke, and of nothing else; the user hears of what is left", async () => {
  const cwd = repository(FERRY);
  const pi = await piForTest({ cwd, session: true, settings: { defaultTools: ["+codemode"] } });
  const first = await pi.prompt();
  // The index has only just been asked for.
  expect(await notesAfter(pi, edit(NEEDS_RATE))).toEqual([RATE_NOTE]);
  expect(await notesAfter(pi, edit(HARMLESS), bash("exit 0"))).toEqual([]);
  const sent = pi.requests.map(({ messages }) => JSON.stringify(messages).slice(0, -1));
  expect(sent.every((messages) => sent.at(-1).startsWith(messages))).toBe(true);
  expect([pi.lastRequest.systemPrompt, pi.lastRequest.tools]).toEqual([first.systemPrompt, first.tools]);

  const requests = pi.requests.length;
  await pi.endTurn();
  await pi.waitFor(() => pi.notifications.length > 0);
  expect(pi.requests).toHaveLength(requests);
  expect(pi.status[BADGE]).toBe("TD guard · 1 open break");
  await pi.prompt();
  await pi.endTurn();
  expect(pi.notifications).toEqual([{ level: "warning", message: RATE_NOTE.replace("Code graph", "Still broken") }]);

  replaceIn(cwd, PASSES_RATE);
  await pi.prompt();
  await pi.waitFor(() => pi.status[BADGE] === undefined);
  expect(await notesAfter(pi, edit(undo(NEEDS_RATE)), edit(undo(PASSES_RATE)))).toEqual([]);

  // The user saves a file while the model thinks, and another while it only waits.
  replaceIn(cwd, NEEDS_ZONE);
  expect(await notesAfter(pi, bash("echo >> clock.ts"))).toEqual([]);
  setTimeout(() => replaceIn(cwd, NEEDS_RATE), 150);
  expect(await notesAfter(pi, bash("sleep 0.3"))).toEqual([]);
  expect(await notesAfter(pi, bash("git -c user.name=a -c user.email=a@b.invalid stash"))).toEqual([]);

  const script = `await tools.edit(${JSON.stringify(edit(NEEDS_ZONE).args)});`;
  expect(await notesAfter(pi, { name: "codemode", args: { code: script } })).toEqual([ZONE_NOTE]);
  expect(await said(pi, "/tracedecay doctor")).toContain("Guard: on (the default with the built-in engine)");
  await pi.reload();
  await pi.prompt();
  expect(await notesAfter(pi, edit(HARMLESS))).toEqual([]);
});

test.skipIf(process.platform === "win32")(
  "a slow engine, a dead one and an abort cost no edit and no note",
  async () => {
    const cwd = writeFiles(scratch(), FERRY);
    const pi = await piForTest({ cwd });
    await pi.prompt();
    await pi.callTools([edit(HARMLESS)]);
    expect(engineOf(pi)).toBeUndefined();
    expect(await said(pi, "/tracedecay doctor")).toContain("Guard: off (this is no git worktree)");
    git(cwd, "init");
    await pi.prompt();
    await pi.callTool("tracedecay_callers", { node_id: "trip" });

    process.kill(engineOf(pi).pid, "SIGSTOP");
    const [result] = await pi.callTools([edit(NEEDS_RATE)]).finally(() => process.kill(engineOf(pi).pid, "SIGCONT"));
    expect([result.isError, notesIn(pi.lastRequest)]).toEqual([false, []]);
    await pi.waitFor(() => pi.status[BADGE]);
    await pi.callTool("read", { path: "trip.ts" });
    expect(notesIn(pi.lastRequest)).toEqual([RATE_NOTE]);

    process.kill(engineOf(pi).pid, "SIGKILL");
    expect(await notesAfter(pi, edit(NEEDS_ZONE))).toEqual([ZONE_NOTE]);

    const running = pi.callTools([bash("rm fare.ts && touch removed.txt && sleep 30")]);
    await pi.waitFor(() => existsSync(join(cwd, "removed.txt")));
    await Promise.all([pi.abort(), running]);
    await pi.waitFor(() => pi.notifications.some(({ message }) => message.includes("fare.ts is gone")));
    await pi.prompt();
    await notesAfter(pi, bash("true"));
    expect(notesIn(pi.lastRequest).slice(2)).toEqual(["Code graph: fare.ts is gone and still imported: trip.ts:1."]);

    writeFileSync(join(pi.agentDir, "settings.json"), JSON.stringify({ tracedecay: { guard: false } }));
    await pi.reload();
    await pi.prompt();
    expect(await notesAfter(pi, bash("rm clock.ts"))).toEqual([]);
    expect(await said(pi, "/tracedecay doctor")).toContain("Guard: off (the tracedecay.guard setting is false)");
  },
);
