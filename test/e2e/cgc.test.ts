import { expect, test } from "vitest";
import { badgeBecomes, companionStandin } from "../support/companions.ts";
import { allowOnce, deny, isAlive, piForTest, said, withPackage } from "../support/pi.ts";
import { runPiOnce } from "../support/pi-driver.mjs";
import { repository, scratch, writeFiles } from "../support/project.ts";

const badge = (pi, state) => badgeBecomes(pi, "pi-cgc", `CGC · ${state}`);
const withAutoSync = (dialog) => dialog.options[2];

function workspace() {
  const cgc = companionStandin("cgc");
  const options = { cwd: repository({ "a.py": "", ".gitignore": "*.log" }), home: scratch("home"), env: cgc.env };
  return { cgc, options, start: () => piForTest(options), runs: () => cgc.calls("index").map(({ args }) => args) };
}

test("an index is made only on opt-in, and drift is then reported but not synced", async () => {
  const { cgc, options, start, runs } = workspace();
  const { cwd } = options;
  const pi = await start();
  await badge(pi, "unindexed");
  expect(await said(pi, "/cgc sync")).toContain("unindexed");
  expect(await said(pi, "/cgc index", { confirm: deny })).toContain("Cancelled");
  expect(runs()).toEqual([]);
  expect(await said(pi, "/cgc index", { confirm: allowOnce })).toContain("ready");
  expect((await pi.prompt()).toolNames.join()).not.toMatch(/cgc/);

  writeFiles(cwd, { "ignored.log": "" });
  expect(await said(pi, "/cgc")).toContain("ready");
  writeFiles(cwd, { "a.py": "x = 1" });
  await pi.reload();
  await badge(pi, "stale");
  expect(runs()).toEqual([[cwd]]);
  expect(await said(pi, "/cgc sync")).toContain("ready");
  expect(runs()).toEqual([[cwd], [cwd, "--force"]]);
  for (const call of cgc.calls()) expect([call.cwd === cwd, call.env.ENABLE_AUTO_WATCH]).toEqual([false, "false"]);
});

test("drift is synced at the start where the user agreed, until they turn that off", async () => {
  const { options, start, runs } = workspace();
  const pi = await start();
  await pi.command("/cgc index", { confirm: withAutoSync });
  writeFiles(options.cwd, { "b.py": "" });
  const next = await start();
  await badge(next, "ready");
  expect([runs().length, next.dialogs]).toEqual([2, []]);

  await next.command("/cgc auto off");
  writeFiles(options.cwd, { "c.py": "" });
  await badge(await start(), "stale");
  expect(runs()).toHaveLength(2);
});

test.each([
  ["busy", "stats", { text: "Database Connection Error: IO exception: Could not set\nlock on file", code: 1 }],
  ["corrupt", "stats", { text: "Database Connection Error: Failed to replay wal record", code: 1 }],
  ["unavailable", "stats", { text: "An error occurred: who knows" }],
  ["unavailable", "--version", { text: "CodeGraphContext 0.1.34" }],
])("%s after %s says %j: one notice, one look, and no write", async (state, verb, answer) => {
  const { cgc, start, runs } = workspace();
  cgc.set(`say ${verb}`, answer);
  const pi = await start();
  await badge(pi, state);
  await pi.prompt();
  expect(pi.notifications.map(({ message }) => message)).toEqual([expect.stringContaining(`Context: ${state}.`)]);
  expect(cgc.calls(verb)).toHaveLength(1);
  for (const line of ["/cgc index", "/cgc sync"]) expect(await said(pi, line, { confirm: allowOnce })).toContain(state);
  expect(runs()).toEqual([]);
});

test("quitting ends a run, and the partial graph is rebuilt only with consent", async () => {
  const { cgc, options, start, runs } = workspace();
  cgc.set("indexed");
  cgc.set("hold index");
  const first = await start();
  await badge(first, "unverified");
  const syncing = first.command("/cgc sync").catch(() => undefined);
  await first.waitFor(() => runs().length === 1);
  const second = await start();
  await badge(second, "busy");
  await first.stop();
  await syncing;
  expect(isAlive(cgc.calls("index")[0].pid)).toBe(false);

  cgc.clear("hold index");
  expect(await said(second, "/cgc sync")).toContain("corrupt");
  expect(await said(second, "/cgc rebuild", { confirm: deny })).toContain("Cancelled");
  const { stdout, stderr } = await runPiOnce({ ...withPackage(options), mode: "print", prompt: "/cgc rebuild" });
  expect(stdout + stderr).toContain("/cgc rebuild --yes");
  expect(runs()).toHaveLength(1);
  expect(await said(second, "/cgc rebuild", { confirm: allowOnce })).toContain("ready");
});

test("a run that exits 0 does not count without its success line, or with an empty graph", async () => {
  const { cgc, start } = workspace();
  cgc.set("say index", { text: "An error occurred during indexing: disk full" });
  const pi = await start();
  expect(await said(pi, "/cgc index", { confirm: allowOnce })).toMatch(/corrupt.*disk full/s);
  cgc.clear("say index");
  cgc.set("say stats", { text: "│ Files │ 0 │" });
  expect(await said(pi, "/cgc rebuild --yes")).toMatch(/corrupt.*holds no files/);
});
