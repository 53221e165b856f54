// RSpec.describe Cart do
//   it "adds a line" do ... end

import { posix } from "node:path";
import { blockCases, declaredCases } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith, isBelow } from "../api/testing/commands.ts";
import type { Test, TestCase, Testing, TestProject, TestSource } from "../api/testing/testing.ts";

const TEST_NAME = /(^|\/)(test_(?!helper)[^/]*|[^/]*[_-](tests?|spec))\.rb$/;
/** Helpers, and the folders that they load by a pattern. The first group is the folder of the tests. */
const SETUP_FILE = /^(.*?)\/?(?:(?:spec|rails|test)_helper\.rb|(?<=(?:spec|test)\/)(?:support|factories)\/.*)$/;

function casesIn(source: TestSource): TestCase[] {
  if (!TEST_NAME.test(source.path)) return [];
  const blocks = blockCases(source, (test) => ({
    needsWholeFile: test.titleSpan !== undefined && test.title === undefined,
  }));
  const methods = declaredCases(source, ({ name }, owners) =>
    // A module's tests run only in the classes that include it.
    name.startsWith("test_") && owners.at(-1)?.kind !== "module" ? {} : undefined,
  );
  return [...blocks, ...methods].sort((a, b) => a.line - b.line);
}

/** RSpec runs many files, and finds a test by its line. Minitest runs one file, and finds a test by its name. */
function placeOf({ file }: Test, project: TestProject) {
  const [bundle] = foldersWith(project, file, /^Gemfile$/);
  const cwd = bundle ?? foldersWith(project, file, /^\.rspec$|\.gemspec$/)[0] ?? ".";
  const helper = posix.join(cwd, "spec/spec_helper.rb");
  const requiredBy = (paths: string[]) =>
    paths.flatMap((path) => project.sourceOf(path).syntax.imports.map(({ from }) => from)).join(" ");
  const isRspec = file.endsWith("_spec.rb") && !/\bminitest\b/.test(requiredBy([file, helper]));
  // Rake starts Minitest for a file that does not do so itself.
  const startsItself = /autorun|help|test\W?unit/.test(requiredBy([file]));
  const minitest = isRspec ? undefined : { path: argumentFor(cwd, file), startsItself };
  return { cwd, isBundled: bundle !== undefined, minitest };
}

/** An example without a title is `anonymous` to Minitest. */
const patternOf = ({ name }: TestCase): string =>
  /^(it|specify)$/.test(name) ? "anonymous" : name.split(/\W+/).join(".*");

function minitestWords({ path, startsItself }: { path: string; startsItself: boolean }, cases: TestCase[]): string[] {
  const filter = cases.length > 0 ? ["-n", `/${distinct(cases.map(patternOf)).join("|")}/`] : [];
  const folder = path.startsWith("spec/") ? "-Ispec" : "-Itest";
  return ["ruby", "-Ilib", folder, ...(startsItself ? [] : ["-rminitest/autorun"]), path, ...filter];
}

export const testing: Testing = {
  isTestFile: (path) => TEST_NAME.test(path),
  loadedFor(path) {
    const folder = SETUP_FILE.exec(path)?.[1];
    return folder === undefined ? undefined : (test) => isBelow(folder || ".", test);
  },
  casesIn,
  commands: (all, project) =>
    commandsBy(
      all,
      (test) => placeOf(test, project),
      ({ place: { cwd, isBundled, minitest }, tests, cases }) => {
        const places = tests.map(
          ({ file, testCase }) => argumentFor(cwd, file) + (testCase ? `:${testCase.line}` : ""),
        );
        const words = minitest ? minitestWords(minitest, cases) : ["rspec", ...places];
        return isBundled ? ["bundle", "exec", ...words] : words;
      },
    ),
};
