import { chmodSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "../../src/process/find.ts";
import { runProgram } from "../../src/process/run.ts";
import { isAlive } from "../support/pi.ts";
import { scratch, writeFiles } from "../support/project.ts";

const runScript = (script, options = {}) =>
  runProgram({ file: process.execPath, args: ["-e", script] }, [], { timeoutMs: 30_000, ...options });

test.each([
  ["process.stdin.pipe(process.stdout)", { input: "寻路\n" }, { ending: "exited", exitCode: 0, stdout: "寻路\n" }],
  [
    "console.error('no'); process.exit(3)",
    { input: "x".repeat(2e6) },
    { ending: "exited", exitCode: 3, stderr: "no\n" },
  ],
  ["setInterval(() => {}, 1000)", { timeoutMs: 100 }, { ending: "timeout" }],
  ["setInterval(() => {}, 1000)", { signal: AbortSignal.abort() }, { ending: "aborted" }],
  ["setInterval(() => console.log('x'.repeat(9999)))", { maxOutputBytes: 1000 }, { ending: "overflow" }],
  ["process.kill(process.pid, 'SIGKILL')", {}, { ending: "signalled", cause: "SIGKILL" }],
])("%s", async (script, options, wanted) => {
  expect(await runScript(script, options)).toMatchObject(wanted);
});

test("a missing program is told apart", async () => {
  const result = await runProgram({ file: join(scratch(), "absent") }, [], { timeoutMs: 1000 });
  expect(result).toMatchObject({ ending: "unstartable", cause: "ENOENT" });
});

test("a timeout also ends a descendant that ignores SIGTERM", async () => {
  const script = "(trap '' TERM; exec sleep 60) >/dev/null 2>&1 & echo $!; wait";
  const { stdout } = await runProgram({ file: "/bin/sh" }, ["-c", script], { timeoutMs: 1000 });
  expect(stdout).toMatch(/^\d+\n$/);
  await expect.poll(() => isAlive(Number(stdout))).toBe(false);
});

test("a relative PATH entry cannot supply a program", () => {
  const [planted, installed] = [scratch(), scratch("with space")].map((dir) => writeFiles(dir, { tool: "" }));
  for (const directory of [planted, installed]) chmodSync(join(directory, "tool"), 0o755);
  const PATH = [relative(process.cwd(), planted), "", installed].join(delimiter);
  expect(findProgram("tool", { PATH })).toBe(join(installed, "tool"));
});

test("an answer is not lost when a descendant keeps the output open", async () => {
  const script = 'sleep 60 & echo $! >&2; head -c 300000 /dev/zero | tr "\\0" x';
  const result = await runProgram({ file: "/bin/sh" }, ["-c", script], { timeoutMs: 20_000 });
  process.kill(Number(result.stderr));
  expect([result.ending, result.exitCode, result.stdout.length]).toEqual(["exited", 0, 300_000]);
});
