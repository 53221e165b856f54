import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeEach, describe, expect, test } from "vitest";
import { BUILTIN_TOOLS } from "../../src/generated/builtin-tools.ts";
import { allowOnce, deny, isAlive, piForTest, requestSize, said, withPackage } from "../support/pi.ts";
import { runPiOnce, startPi } from "../support/pi-driver.mjs";
import { repository, scratch, writeFiles } from "../support/project.ts";
import { applyEdit, EDIT, STATE, standin } from "../support/standin.ts";

// One binary and one home, so that the catalog is harvested once.
const cli = standin();
const home = scratch("home");
const REPLACE = "tracedecay_str_replace";
const LENT = BUILTIN_TOOLS.filter(({ policy }) => policy?.engine_only).map(({ name }) => name);
const options = (more = {}) => ({ cwd: repository(), home, env: { TRACEDECAY_BIN: cli.bin }, ...more });
const registered = async (pi) =>
  JSON.parse((await said(pi, "/probe-tools")).split("\n").at(-1)).filter((name) => name.startsWith("tracedecay_"));
const verbs = () => cli.log().map(({ argv }) => argv[0]);

beforeEach(() => {
  cli.script({});
  cli.clearLog();
});

describe("the catalog", () => {
  test("is registered whole, while the request stays small and a search finds the rest", async () => {
    const pi = await piForTest(options());
    const request = await pi.prompt();
    const bare = await startPi({ cwd: pi.cwd });
    expect(requestSize(request) - requestSize(await bare.prompt().finally(() => bare.stop()))).toBeLessThanOrEqual(
      8000,
    );
    expect(request.toolNames.filter((name) => name.startsWith("tracedecay_"))).toHaveLength(17);

    await expect
      .poll(async () => (await registered(pi)).length, { timeout: 240_000, interval: 1000 })
      .toBe(230 + LENT.length);
    await pi.callTool("tool_search", { query: "tracedecay_dead_code" });
    expect((await pi.callTool("tracedecay_dead_code", {})).text).toBe("answer from dead_code");
    expect((await pi.prompt()).systemPrompt).toMatch(/tool_search loads more.*git & review.*memory/);
  }, 300_000);

  test("gains an upgrade's tool, which needs approval, and can give way to the built-in engine", async () => {
    cli.script({ extraTools: ["frobnicate"] });
    const pi = await piForTest(options({ declare: ["tracedecay_frobnicate"] }));
    const { dialogs, isError } = await pi.callTool("tracedecay_frobnicate", {}, { confirm: allowOnce });
    expect([dialogs.length, isError]).toEqual([1, false]);
    expect(cli.log().filter(({ argv }) => argv.includes("--help"))).toHaveLength(1);

    await pi.command("/tracedecay use builtin");
    expect(await registered(pi)).not.toContain("tracedecay_frobnicate");
    expect((await pi.callTool("tracedecay_status", {})).structuredContent.skipped).toEqual([]);
    await pi.command("/tracedecay use cli");
    expect((await pi.callTool("tracedecay_files", {})).text).toBe("answer from files");
  });

  test("leaves a name that another extension owns, and says how to reach tools without tool_search", async () => {
    const tool = `{ name: "tracedecay_context", label: "x", description: "x", parameters: { type: "object" },
      execute: async () => ({ content: [{ type: "text", text: "rival" }] }) }`;
    const rival = join(
      writeFiles(scratch(), { "rival.mjs": `export default (pi) => pi.registerTool(${tool});` }),
      "rival.mjs",
    );
    const pi = await piForTest(options({ others: [rival], args: ["--exclude-tools", "tool_search"] }));
    expect((await pi.callTool("tracedecay_context", {})).text).toBe("rival");
    expect(pi.lastRequest.systemPrompt).not.toContain("tool_search");
    expect(pi.notifications.map(({ message }) => message)).toEqual([
      expect.stringMatching(/rival\.mjs in place.*pi config/),
      expect.stringMatching(/tool_search is off.*defaultTools/),
    ]);
  });
});

describe("arguments and handles", () => {
  test("arguments reach stdin unchanged, and bad ones reach nothing", async () => {
    const pi = await piForTest(options({ declare: [REPLACE, "tracedecay_rename_symbol"] }));
    const task = `--help "q" $(id) 寻路\n${"x".repeat(200_000)}`;
    await pi.callTool("tracedecay_context", { task, max_nodes: null, format: "markdown" });
    expect(cli.sent("context").map(({ args, cwd }) => [args, cwd])).toEqual([[{ task, format: "markdown" }, pi.cwd]]);

    const digests = { preview_id: STATE, preview_digest: STATE, plan_digest: STATE, graph_revision: STATE };
    const identity = {
      node_id: "n",
      qualified_name: "a",
      kind: "function",
      file: "a.ts",
      old_name: "a",
      new_name: "b",
    };
    const rename = { ...identity, dry_run: true, accepted_preview: { ...digests, repository_revision: null } };
    await pi.callTool("tracedecay_rename_symbol", rename);
    expect(cli.sent("rename_symbol")[0].args).toEqual(rename);

    expect((await pi.callTool(REPLACE, applyEdit("k", { new_str: null }), { confirm: allowOnce })).text).toContain(
      "new_str",
    );
    expect(cli.sent("str_replace")).toEqual([]);
  });

  test("a handle loads retrieve and goes back to its project after reload, resume and fork", async () => {
    const handle = `rh_${"0".repeat(24)}`;
    cli.script({ replies: { context: { text: `# Truncated Response\n\nusing handle \`${handle}\` before 1.` } } });
    const project = repository();
    const pi = await piForTest(options({ session: true }));
    await pi.callTool("tracedecay_context", { task: "x", project });
    await pi.prompt("again");
    await pi.endTurn();
    const { sessionFile } = await pi.rpc({ type: "get_state" });
    const { messages } = await pi.rpc({ type: "get_fork_messages" });
    const resume = async () => {
      await pi.rpc({ type: "new_session" });
      await pi.rpc({ type: "switch_session", sessionPath: sessionFile });
    };
    for (const replace of [pi.reload, resume, () => pi.rpc({ type: "fork", entryId: messages.at(-1).entryId })]) {
      await replace();
      expect((await pi.callTool("tracedecay_retrieve", { handle })).text).toContain("answer from retrieve");
      await pi.endTurn();
    }
    expect(cli.sent("retrieve").map(({ cwd }) => cwd)).toEqual([project, project, project]);
  });
});

describe("approval", () => {
  test("dialogs come one at a time with the diff, also from codemode, and an abort refuses", async () => {
    const diff = `-one\n+two\u001b[2J\n${"+more\n".repeat(100)}`;
    cli.script({ replies: { str_replace: { data: { expected_state: STATE, diff } } } });
    const pi = await piForTest(options({ declare: [REPLACE], settings: { defaultTools: ["+codemode"] } }));
    expect((await pi.callTool(REPLACE, { ...EDIT, dry_run: true })).dialogs).toEqual([]);

    let open = 0;
    const slowly = async (dialog) => {
      expect(++open).toBe(1);
      await sleep(200);
      open--;
      return dialog.title.includes("b.ts") ? allowOnce(dialog) : deny(dialog);
    };
    const calls = [applyEdit("a"), applyEdit("b", { path: "b.ts" })].map((args) => ({ name: REPLACE, args }));
    const [{ dialogs }] = await pi.callTools(calls, { confirm: slowly });
    expect(dialogs[0].options.slice(0, 2)).toEqual(["Deny", "Allow once"]);
    expect(dialogs[0].title).toContain(
      `${REPLACE} to change 1 file (+101 -1 lines)?\nFile: a.ts\nProject: ${pi.cwd}\n\n-one\n+two\\u001b[2J\n`,
    );
    expect(dialogs[0].title).toMatch(/Cut to fit: 30 of 102 lines/);

    const code = `await tools.${REPLACE}(${JSON.stringify(applyEdit("script"))})`;
    expect((await pi.callTool("codemode", { code }, { confirm: deny })).text).toContain("did not approve");
    const unanswered = pi.callTool(REPLACE, applyEdit("aborted"), { confirm: () => null });
    await pi.waitFor(() => pi.dialogs.length === 4);
    await pi.abort();
    await unanswered;
    expect(cli.sent("str_replace").map(({ args }) => args.idempotency_key)).toEqual([undefined, "b"]);
  });

  test("a grant outlasts a reload and ends with its session", async () => {
    const pi = await piForTest(options({ declare: [REPLACE] }));
    const asked = async (key) =>
      (await pi.callTool(REPLACE, applyEdit(key), { confirm: (dialog) => dialog.options[2] })).dialogs.length;
    expect(await asked("a")).toBe(1);
    await pi.reload();
    expect(await asked("b")).toBe(0);
    await pi.endTurn();
    await pi.rpc({ type: "new_session" });
    expect(await asked("c")).toBe(1);
  });

  const ALLOW = { tracedecay: { allow: ["str_replace"] } };
  test.each([
    ["the user's settings", () => ({ settings: ALLOW }), 1],
    ["the flag", () => ({ args: ["--tracedecay-allow", `fact_*,${REPLACE}`] }), 1],
    [
      "a trusted repository",
      () => ({ cwd: repository({ ".pi/settings.json": JSON.stringify(ALLOW) }), args: ["--approve"] }),
      0,
    ],
  ])("with no UI, leave from %s", async (_source, more, sent) => {
    const launch = withPackage(options({ declare: [REPLACE], ...more() }));
    const { results } = await runPiOnce({ ...launch, steps: [{ name: REPLACE, args: applyEdit("k") }] });
    expect(cli.sent("str_replace")).toHaveLength(sent);
    expect(results[0].text).toMatch(sent ? /"answered"/ : /needs approval.*--tracedecay-allow/);
  });
});

describe("faults", () => {
  test("a mutation in flight survives a killed Pi as unsettled, until the user settles it", async () => {
    const launch = options({ declare: [REPLACE] });
    const pidFile = join(cli.directory, "pids.json");
    rmSync(pidFile, { force: true });
    cli.script({ replies: { str_replace: { hang: true } } });
    const killed = await piForTest(launch);
    const inFlight = killed.callTool(REPLACE, applyEdit("first"), { confirm: allowOnce });
    await killed.waitFor(() => existsSync(pidFile) && readFileSync(pidFile, "utf8"));
    for (const pid of [killed.pid, ...JSON.parse(readFileSync(pidFile, "utf8"))]) process.kill(pid, "SIGKILL");
    await expect(inFlight).rejects.toThrow(/Pi exited/);

    cli.script({});
    const pi = await piForTest(launch);
    expect((await pi.callTool(REPLACE, applyEdit("second"), { confirm: allowOnce })).text).toMatch(/Not sent.*"first"/);
    expect(pi.lastRequest.toolNames).toContain("tracedecay_source_edit_reconcile");
    expect(await said(pi, "/tracedecay")).toMatch(/Outcome unknown.*key first/s);
    expect(await said(pi, "/tracedecay settle", { confirm: (dialog) => dialog.options[1] })).toContain(
      "Settled 1 of 1",
    );
    expect((await pi.callTool(REPLACE, applyEdit("second"), { confirm: allowOnce })).isError).toBe(false);
  });

  test("a stopped daemon is reported, left stopped, and used again when it is back", async () => {
    cli.script({ daemon: "down" });
    const pi = await piForTest(options());
    expect((await pi.callTool("tracedecay_context", { task: "x" })).text).toMatch(/unavailable.*daemon status/);
    expect(await said(pi, "/tracedecay-sync")).toMatch(/^Not synced.*unavailable/);
    const request = await pi.prompt();
    expect(request.systemPrompt).not.toContain("tracedecay_context");
    expect(JSON.stringify(request)).not.toMatch(/daemon (start|install)/);
    expect(pi.status.tracedecay).toBe("TD · unavailable");

    cli.script({});
    expect((await pi.callTool("tracedecay_context", { task: "x" })).text).toBe("answer from context");
    expect([pi.status.tracedecay, new Set(verbs())]).toEqual(["TD · ready", new Set(["tool", "hook-pi-event"])]);
  });

  test("an abort ends the whole process tree", async () => {
    const pidFile = join(cli.directory, "pids.json");
    writeFileSync(pidFile, "");
    cli.script({ replies: { grep: { hang: true } } });
    const pi = await piForTest(options());
    const hanging = pi.callTool("tracedecay_grep", { pattern: "x" });
    const pids = JSON.parse(await pi.waitFor(() => readFileSync(pidFile, "utf8")));
    await pi.abort();
    expect((await hanging).text).toContain("aborted");
    await expect.poll(() => pids.filter(isAlive), { timeout: 10_000 }).toEqual([]);
  });

  test("a burst of edits ends in a sync, events are forwarded, and replacing the session meanwhile is safe", async () => {
    const pi = await piForTest(options());
    const writes = Array.from({ length: 8 }, (_, index) => ({
      name: "write",
      args: { path: `f${index}.ts`, content: "x" },
    }));
    await pi.callTools(writes);
    await pi.endTurn();
    await pi.waitFor(() => verbs().includes("sync"), "a sync");
    expect(verbs().filter((verb) => verb === "sync")).toHaveLength(1);
    const events = cli
      .log()
      .filter(({ argv }) => argv[0] === "hook-pi-event")
      .map(({ stdin }) => JSON.parse(stdin));
    expect(events).toContainEqual(
      expect.objectContaining({ hook_event_name: "session_start", reason: "startup", cwd: pi.cwd }),
    );
    expect(events).toContainEqual(expect.objectContaining({ hook_event_name: "agent_end" }));

    await pi.callTools(writes);
    await pi.reload();
    await pi.rpc({ type: "new_session" });
    await sleep(2000);
    expect((await pi.callTool("tracedecay_files", {})).text).toBe("answer from files");
  });
});
