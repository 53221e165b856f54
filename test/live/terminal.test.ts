import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { shellWord } from "../../src/workspace/shell-word.ts";
import { withPackage } from "../support/pi.ts";
import { ENGINE_BIN, engineAt, PACKAGE_ROOT, repository, scratch, writeFiles } from "../support/project.ts";
import { chainOfFiles } from "../support/session.ts";
import { startTerminal } from "../support/terminal.mjs";

const numbered = (word) => Array.from({ length: 60 }, (_, n) => `export const ${word}${n} = () => price();`).join("\n");
const FILES = { "price.ts": `export function price() { return 1; }\n${numbered("old")}\n` };

async function terminalFor(steps, options = {}) {
  const cwd = repository(FILES);
  const declare = ["tracedecay_str_replace"];
  const terminal = await startTerminal(withPackage({ cwd, steps, declare, ...options }));
  onTestFinished(terminal.stop);
  const first = await terminal.see(/TD built-in · ready/);
  return { ...terminal, cwd, first };
}

test("commands complete, and a result row is short until it is expanded", async () => {
  const terminal = await terminalFor([{ name: "tracedecay_callers", args: { node_id: "price" } }]);
  expect(terminal.first).toMatch(new RegExp(`\\[Extensions\\]\\n.*\\b${basename(PACKAGE_ROOT)}\\b`));
  terminal.type("/tracedecay do");
  await terminal.see(/doctor +Explain the chosen backend/);
  terminal.press("Tab");
  await terminal.see(/\/tracedecay doctor/);
  terminal.press("Enter");
  await terminal.see(/Backend: built-in engine/);
  terminal.press("g", "o", "Enter");
  const short = await terminal.see(/Done\./);
  expect(short).toMatch(/tracedecay_callers node_id="price".*more lines, ctrl\+o/s);
  terminal.press("C-o");
  const whole = await terminal.see(/price\.ts#old59/);
  expect(whole).not.toContain("more lines");
});

test("Enter runs a complete command, outputs stay on screen, and a deferred tool says that it has loaded", async () => {
  const terminal = await terminalFor([{ name: "tracedecay_health", args: {} }], { rows: 60 });
  terminal.type("/tracedecay mem");
  await terminal.see(/memory edit +Change/);
  terminal.type("ory");
  await terminal.see(/^(?!.*Change a fact).*\/tracedecay memory/s);
  terminal.press("Enter");
  await terminal.see(/Usage: \/tracedecay memory/);
  terminal.type("/tracedecay settle");
  await terminal.see(/^(?!.*Settle mutations).*\/tracedecay settle/s);
  terminal.press("Enter");
  expect(await terminal.see(/No mutation is unsettled/)).toContain("Usage: /tracedecay memory");
  terminal.press("g", "o", "Enter");
  expect(await terminal.see(/Done\./)).toContain("It is loaded now");
});

test("a long diff keeps the choices on a small screen, scrolls, and Enter alone denies", async () => {
  const edit = { path: "price.ts", old_str: numbered("old"), new_str: numbered("new") };
  const apply = ({ messages }) => {
    const [expected_state] = /sha256:\w+/.exec(JSON.stringify(messages.at(-1)));
    return { name: "tracedecay_str_replace", args: { ...edit, expected_state, idempotency_key: "k" } };
  };
  const preview = { name: "tracedecay_str_replace", args: { ...edit, dry_run: true } };
  const terminal = await terminalFor([preview, apply], { columns: 80, rows: 24 });
  terminal.press("g", "o", "Enter");
  const dialog = await terminal.see(/Show all of it/);
  expect(dialog).toMatch(
    /Allow tracedecay_str_replace to change 1 file.*File: price.ts.*Project:.*Cut to fit.*→ Deny.*Allow once/s,
  );

  terminal.press("Down", "Down", "Down", "Enter");
  await terminal.see(/Esc back/);
  terminal.press("End");
  await terminal.see(/\+export const new59/);
  terminal.press("q");
  await terminal.see(/→ Deny/);
  terminal.press("Enter");
  const rows = await terminal.see(/did not approve/);
  expect(rows).toContain('path="price.ts"');
  expect(rows).not.toContain("sha256:");
  expect(readFileSync(join(terminal.cwd, "price.ts"), "utf8")).toBe(FILES["price.ts"]);
});

test("on a terminal, the command line shows the progress of a long index and clears it", () => {
  const { root, env } = engineAt(writeFiles(scratch(), chainOfFiles(1500)));
  const command = [process.execPath, ENGINE_BIN, "sync"].map(shellWord).join(" ");
  const options = { cwd: root, env: { ...env, TERM: "xterm" }, encoding: "utf8" };
  const shown = execFileSync("script", ["-qec", command, "/dev/null"], options);
  expect(shown).toMatch(/Indexing: \w+ \d+\/\d+/);
  expect(shown).toContain("\r\u001b[KIndexed 1500 files");
});
