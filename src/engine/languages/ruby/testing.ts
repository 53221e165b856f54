import { blockCases, declaredCases, type Opening } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { ProjectFiles, Test, TestCase, Testing } from "../api/testing/testing.ts";

const TEST_NAME = /(^|\/)(test_(?!helper)[^/]*|[^/]*[_-](tests?|spec))\.rb$/;
const OPENING =
  /^\s*(?:RSpec\.)?(describe|context|feature|it|specify|example|scenario|test)\b[\s(]*(?:(["'])(.*?)(?<!\\)\2|([A-Z][\w:]*)|do\b|\{)/;
const SUITE = /^(describe|context|feature)$/;

function openingAt(line: string): Opening | undefined {
  const [, callee, , title, constant] = OPENING.exec(line) ?? [];
  return callee ? { name: title ?? constant ?? line.trim(), isSuite: SUITE.test(callee) } : undefined;
}

/** RSpec runs many files, and finds a test by its line. Minitest runs one file, and finds a test by its name. */
function placeOf({ file }: Test, files: ProjectFiles) {
  const [bundle] = foldersWith(files, file, /^Gemfile$/);
  const cwd = bundle ?? foldersWith(files, file, /^\.rspec$|\.gemspec$/)[0] ?? ".";
  const isRspec = file.endsWith("_spec.rb") && !/minitest/i.test(files.read(file));
  return { cwd, isBundled: bundle !== undefined, minitestFile: isRspec ? undefined : argumentFor(cwd, file) };
}

const patternOf = ({ name }: TestCase): string => name.split(/#\{.*\}|[^\w]+/).join(".*");

export const testing: Testing = {
  isTestFile: (path) => TEST_NAME.test(path),
  setupFiles: /^(spec|rails|test)_helper\.rb$/,
  casesIn(source) {
    if (!TEST_NAME.test(source.path)) return [];
    const blocks = blockCases(source.lines, (index) => openingAt(source.lines[index] as string));
    const methods = declaredCases(source, ({ symbol }) => symbol.name.startsWith("test_"));
    return [...blocks, ...methods].sort((a, b) => a.line - b.line);
  },
  commands: (all, files) =>
    commandsBy(
      all,
      (test) => placeOf(test, files),
      ({ place: { cwd, isBundled, minitestFile }, tests, cases }) => {
        const filter = cases.length > 0 ? ["-n", `/${distinct(cases.map(patternOf)).join("|")}/`] : [];
        const places = tests.map(
          ({ file, testCase }) => argumentFor(cwd, file) + (testCase ? `:${testCase.line}` : ""),
        );
        const words = minitestFile ? ["ruby", "-Ilib", "-Itest", minitestFile, ...filter] : ["rspec", ...places];
        return isBundled ? ["bundle", "exec", ...words] : words;
      },
    ),
};
