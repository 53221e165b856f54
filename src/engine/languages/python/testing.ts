import { declaredCases } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { Test, Testing } from "../api/testing/testing.ts";

const TEST_NAME = /(^|\/)(test_[^/]*|tests|[^/]*[_-](tests?|unittest))\.py$/;
const PROJECT_FILE = /^(pytest\.ini|pyproject\.toml|tox\.ini|setup\.(cfg|py))$/;
/** A mixin's tests run only in the classes that inherit them. */
const COLLECTED_CLASS = /^class\s+(Test|\w+\s*\([^)]*Test(s|Case)?\b)/;

export const testing: Testing = {
  isTestFile: (path) => TEST_NAME.test(path),
  setupFiles: /^conftest\.py$/,
  casesIn: (source) =>
    declaredCases(
      source,
      ({ symbol, containers, header }) =>
        TEST_NAME.test(source.path) &&
        symbol.name.startsWith("test") &&
        containers.every(({ line }) => COLLECTED_CLASS.test(source.lines[line - 1]?.trim() ?? "")) &&
        !/@[\w.]*fixture\b/.test(header()),
    ),
  commands: (all, files) =>
    commandsBy(
      all,
      ({ file }) => ({ cwd: foldersWith(files, file, PROJECT_FILE)[0] ?? "." }),
      ({ place, tests }) => ["python", "-m", "pytest", ...distinct(tests.map((test) => nodeIdOf(place.cwd, test)))],
    ),
};

function nodeIdOf(cwd: string, { file, testCase }: Test): string {
  const blocks = testCase ? [...testCase.suites, testCase] : [];
  return [argumentFor(cwd, file), ...blocks.map(({ name }) => name)].join("::");
}
