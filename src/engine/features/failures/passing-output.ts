/** What a passing test prints looks like a failure, as `oven_test.go:6: all is well` does, and is none. */
import { firstMatch } from "./failure.ts";

/** The following lines are this test's. */
const STARTS = [
  /^=== (?:RUN|CONT|NAME) +(?<test>\S+)/, // go
  /^\[ RUN +\] (?<test>\S+)/, // GoogleTest
  /^thread '(?<test>.+)'.* panicked at /, // cargo, for a test that should panic
];
const VERDICTS = [
  /^--- (?:PASS|SKIP|(?<failed>FAIL)): (?<test>\S+)/,
  /^\[ +(?:OK|SKIPPED|(?<failed>FAILED)) +\] (?<test>[^\s,]+)/,
  /^test (?<test>\S+) (?:- should panic )?\.\.\. (?:ok|(?<failed>FAILED))$/,
];
/** What a test that passed cannot have printed, although no other test has begun. */
const CRASH = /^(panic|fatal error): |^WARNING: DATA RACE|^(FAIL|PASS|test result:|error)\b/;
/** Jest adds to each message the frame that logged it. */
const CONSOLE_CALL = /^\s*console\.[a-z]+$/;

export function withoutPassingOutput(lines: readonly string[]): string[] {
  const verdicts = lines.map((line) => firstMatch(VERDICTS, line));
  const testsThat = (failed: boolean) =>
    new Set(verdicts.flatMap((verdict) => (verdict && Boolean(verdict.failed) === failed ? verdict.test : [])));
  const passed = testsThat(false).difference(testsThat(true));
  let owner: string | undefined;
  /** After a verdict or a console call, only what is indented deeper belongs to it. */
  let depth = -1;
  let isLogged = false;
  return lines.filter((line, index) => {
    const indent = line.search(/\S/);
    if (indent >= 0 && (indent <= depth || CRASH.test(line))) {
      owner = undefined;
      isLogged = false;
      depth = -1;
    }
    const heading = verdicts[index] ?? firstMatch(STARTS, line);
    if (heading) owner = heading.test;
    if (CONSOLE_CALL.test(line)) isLogged = true;
    if (verdicts[index] || CONSOLE_CALL.test(line)) depth = indent;
    return !isLogged && !(owner !== undefined && passed.has(owner));
  });
}
