/** The part of an answer that says which tests to run. */
import { shellWord } from "../../../workspace/shell-word.ts";
import type { Commands } from "../../features/tests/commands.ts";
import type { ReachingTest } from "../../features/tests/reach.ts";
import { type TestsToRun, TOP_TESTS } from "../../features/tests/tests-to-run.ts";
import type { Test } from "../../languages/api/testing/testing.ts";
import { clip } from "../shared/budget.ts";
import { counted, someOf, textOf } from "../shared/format.ts";
import type { Answer } from "../tool.ts";

const MAX_NAME = 100;
const MAX_RANKED_IN_DATA = 200;
const MAX_POSSIBLE = 10;

/** The best tests, their commands, and at most `maxFiles` of the other test files. */
export function describeTests(found: TestsToRun, maxFiles = Number.POSITIVE_INFINITY): Answer & { hasTests: boolean } {
  const { ranked, files, possible, commands } = found;
  const best = ranked.slice(0, TOP_TESTS);
  const paths = files.map(({ path }) => path);
  const depths = new Map(files.map(({ path, depth }) => [path, depth]));
  const text = textOf(
    files.length + ranked.length === 0 &&
      "No test file depends on this. Tests that start a program or load a file by a computed name are not seen.",
    best.length > 0 &&
      `Tests to run, most direct first${ranked.length > best.length ? ` (${best.length} of ${ranked.length})` : ""}:`,
    best.map(rankedLine),
    best.length === 0 && files.length > 0 && "No single test is known to reach the changed symbols.",
    commandLines(found, best.length > 0 ? "them" : `the nearest ${counted(found.top.length, "file")}`),
    files.length > 0 &&
      `To be sure, run all that depend on the changed files (${counted(files.length, "test file")}, nearest first):`,
    paths.slice(0, maxFiles).map((path) => `  ${path}`),
    paths.length > maxFiles && `  and ${paths.length - maxFiles} more, which tracedecay_affected lists`,
    possible.length > 0 && `Possibly also: ${someOf(possible, MAX_POSSIBLE)}.`,
  );
  const data = {
    affected_tests: paths,
    ranked_tests: rankedEntries(found).map(({ file, ...rest }) => ({
      file,
      ...rest,
      path: file,
      depth: depths.get(file) ?? rest.steps,
    })),
    ranked_total: ranked.length,
    possible_tests: possible,
    commands,
  };
  return { text, data, hasTests: files.length + ranked.length > 0 };
}

/** The best single tests, then each test file that none of them is in, so that every file appears. */
function rankedEntries({ ranked, files }: TestsToRun) {
  const single = ranked.slice(0, MAX_RANKED_IN_DATA).map(({ file, testCase, line, steps, certain, origin }) => {
    return { file, name: testCase?.name ?? null, line, steps, certain, reaches: origin.id };
  });
  const named = new Set(single.map(({ file }) => file));
  const whole = files.filter(({ path }) => !named.has(path));
  return [...single, ...whole.map(({ path, depth }) => ({ file: path, name: null, line: 1, steps: depth }))];
}

export const titleOf = ({ testCase }: Test): string =>
  testCase ? ` ${JSON.stringify(clip(testCase.name, MAX_NAME))}` : "";

/** `src/fare.test.ts:3 "charges by distance" (uses baseFare)` */
function rankedLine(test: ReachingTest): string {
  const { file, line, steps, certain, origin } = test;
  if (test.guess) return `  ${file} (${test.guess})`;
  if (steps === 0) return `  ${file} (changed)`;
  const how = steps === 1 ? `uses ${origin.name}` : `${steps} steps from ${origin.name}`;
  return `  ${file}:${line}${titleOf(test)} (${certain ? "" : "possibly "}${how})`;
}

export function commandLines({ commands, withoutRunner }: Commands, subject: string): string {
  const lines = commands.map(
    ({ cwd, command }) => `  ${cwd === "." ? command : `(cd ${shellWord(`./${cwd}`)} && ${command})`}`,
  );
  return textOf(
    lines.length > 0 && `Run ${subject} from the project's root with:`,
    lines,
    withoutRunner.length > 0 &&
      `No command, as the runner is not known or would leave the tests out, for ${someOf(withoutRunner, 3)}.`,
  );
}
