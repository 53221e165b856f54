// func TestHoist(t *testing.T) { ... }

import { posix } from "node:path";
import { declaredCases } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { Testing } from "../api/testing/testing.ts";

const TEST_FUNCTION = /^(Test|Fuzz|Example)(?!\p{Ll}|Main$)/u;

export const testing: Testing = {
  isTestFile: (path) => path.endsWith("_test.go"),
  casesIn: (source) =>
    declaredCases(
      source,
      ({ symbol }) => source.path.endsWith("_test.go") && symbol.kind === "function" && TEST_FUNCTION.test(symbol.name),
    ),
  commands: (tests, projectFiles) =>
    commandsBy(
      tests,
      ({ file, testCase }) => ({ cwd: foldersWith(projectFiles, file, /^go\.mod$/)[0] ?? ".", isWholeFile: !testCase }),
      ({ place, files, cases }) => [
        "go",
        "test",
        ...distinct(files.map((file) => packageOf(argumentFor(place.cwd, file)))),
        ...(cases.length > 0 ? ["-run", `^(${distinct(cases.map(({ name }) => name)).join("|")})$`] : []),
      ],
    ),
};

const packageOf = (file: string): string => (file.includes("/") ? `./${posix.dirname(posix.normalize(file))}` : ".");
