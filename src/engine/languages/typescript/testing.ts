// describe("cart", () => {
//   it("adds a line", () => { ... });

import { escapedForPattern } from "../../base/words.ts";
import { blockCases, isTestByFolder } from "../api/testing/cases.ts";
import { argumentFor, type Batch, commandsBy, distinct } from "../api/testing/commands.ts";
import type { Test, Testing, TestProject } from "../api/testing/testing.ts";
import { loadedFor } from "./testing/loaded-files.ts";
import { runnerOf } from "./testing/runners.ts";

const TEST_NAME = /[._-](test|spec|test-d|e2e|cy)\.[cm]?[jt]sx?$|(^|\/)test\.[cm]?[jt]sx?$/;
/** Cypress's tests and tests of types, which the project's usual runner does not take. */
const OF_OTHER_RUNNER = /\.(cy|test-d)\.\w+$|(^|\/)cypress\//;
/** The runner fills a table's rows into the title. */
const TABLE = /\.(each|for)\b/;
const SKIPPED = /\.(skip|todo|fixme)(\.|$)/;
/** An escape that was not decoded, or a character that a command cannot hold. */
const UNPRINTABLE = /[\\\p{Cc}]/u;
const GLOB = /[*?[\]{}]|[+@!]\(/;

function placeOf({ file, testCase }: Test, project: TestProject) {
  const found = OF_OTHER_RUNNER.test(file) ? undefined : runnerOf(file, project);
  // `node --test` reads a path as a pattern, and older versions know no escape. A file also runs its tests by itself.
  const alone = found?.runner.name === "node" && GLOB.test(file) ? file : undefined;
  return found && { ...found, alone, isWholeFile: !testCase && !alone };
}

function wordsFor({ place, files, cases }: Batch<NonNullable<ReturnType<typeof placeOf>>>): string[] {
  const { cwd, runner, variables, options, alone } = place;
  const paths = files.map((file) => argumentFor(cwd, file));
  const environment = variables.length > 0 ? ["env", ...variables] : [];
  if (alone) return [...environment, ...runner.words.slice(0, -1), ...options, ...paths];
  // Playwright puts tags after the title, and reads a path as a regular expression.
  const isPlaywright = runner.name === "playwright";
  const titles = distinct(cases.map(({ name }) => escapedForPattern(name.trim())));
  const filter = cases.length > 0 ? [runner.filterOption, `(${titles.join("|")})${isPlaywright ? "" : " *$"}`] : [];
  const written = paths.map((path) => {
    if (isPlaywright) return path.replace(/[$*+?()[\]{}|^]/g, "\\$&");
    // Bun takes any other word for a part of a name.
    return runner.name === "bun" ? `./${path}` : path;
  });
  return [...environment, ...runner.words, ...options, ...filter, ...written];
}

export const testing: Testing = {
  isTestFile: (path) => TEST_NAME.test(path) || isTestByFolder(path),
  loadedFor,
  casesIn: (source) =>
    blockCases(source, ({ title, callee }, suites) => ({
      needsWholeFile: !title?.trim() || TABLE.test(callee) || UNPRINTABLE.test(title),
      isSkipped: [callee, ...suites.map((suite) => suite.callee)].some((one) => SKIPPED.test(one)),
    })),
  commands: (tests, project) => commandsBy(tests, (test) => placeOf(test, project), wordsFor),
};
