// #[cfg(test)]
// mod tests { #[test] fn adds() { ... } }

import { posix } from "node:path";
import { declaredCases, isTestByFolder } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { ProjectFiles, Test, Testing } from "../api/testing/testing.ts";

const TEST_NAME = /(^|\/)(test_[^/]*|tests|[^/]*[_-]tests?)\.rs$/;
const TEST_ATTRIBUTE = /#\[\s*(\w+::)*(test|rstest|test_case|quickcheck)\b/;
const IN_TEST_MODULE = /#(.*\.)?tests?(\.|$)/;
/** `tests/cart.rs` and `tests/cart/main.rs` are the integration test `cart`. */
const INTEGRATION_TEST = /^tests\/([^/]+?)(\.rs$|\/)/;

function placeOf({ file, testCase }: Test, files: ProjectFiles) {
  const [cwd] = foldersWith(files, file, /^Cargo\.toml$/);
  if (cwd === undefined) return undefined;
  const [, name = "", ending] = INTEGRATION_TEST.exec(argumentFor(cwd, file)) ?? [];
  const isDiscovered = !/^\s*(\[\[test\]\]|autotests)/m.test(files.read(posix.join(cwd, "Cargo.toml")));
  const isTarget = ending === ".rs" || files.namesIn(posix.join(cwd, "tests", name)).includes("main.rs");
  return { cwd, target: name && isDiscovered && isTarget ? `--test=${name}` : "--tests", isWholeFile: !testCase };
}

export const testing: Testing = {
  isTestFile: (path) => TEST_NAME.test(path) || isTestByFolder(path),
  isInlineTest: ({ id }) => IN_TEST_MODULE.test(id),
  casesIn: (source) => declaredCases(source, ({ header }) => TEST_ATTRIBUTE.test(header())),
  commands: (tests, files) =>
    commandsBy(
      tests,
      (test) => placeOf(test, files),
      ({ place, cases }) => {
        // A filter matches any part of a test's path, so the modules above the file need not be known.
        const filters = cases.map((testCase) => [...testCase.suites, testCase].map(({ name }) => name).join("::"));
        return ["cargo", "test", place.target, ...(filters.length > 0 ? ["--", ...distinct(filters)] : [])];
      },
    ),
};
