// public class FeedTests {
//   [Fact] public void SplitsEvenly() { ... }

import { posix } from "node:path";
import { declaredCases, isInTestFolder } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { ProjectFiles, Test, Testing } from "../api/testing/testing.ts";

const TEST_PROJECT = /(^|[/.])(\w*Tests?|Specs?)\//;
const TEST_NAME = /(Tests?|Specs?|Facts|Fixture)\.cs$/;
const TEST_ATTRIBUTE =
  /[[,]\s*(\w+\.)*(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)(Attribute)?\s*[\](,]/;

function placeOf({ file }: Test, files: ProjectFiles) {
  const [folder] = foldersWith(files, file, /\.csproj$/);
  const name = folder && files.namesIn(folder).find((held) => held.endsWith(".csproj"));
  return name ? { cwd: ".", project: argumentFor(".", posix.join(folder, name)) } : undefined;
}

/** `~` means "contains", which spares the namespace and a theory's arguments. */
function filterOf({ file, testCase }: Test): string {
  const name = testCase ? `${testCase.suites.at(-1)?.name}.${testCase.name}` : posix.parse(file).name;
  return `FullyQualifiedName~${name.replace(/[\\()&|=!~]/g, "\\$&")}`;
}

export const testing: Testing = {
  isTestFile: (path) =>
    TEST_NAME.test(path) && (TEST_PROJECT.test(path) || isInTestFolder(path) || path.endsWith("Tests.cs")),
  casesIn: (source) =>
    declaredCases(
      source,
      // An abstract class's tests run only in the classes that inherit them.
      ({ containers, header }) =>
        TEST_ATTRIBUTE.test(header()) && !/\babstract\s/.test(source.lines[(containers.at(-1)?.line ?? 0) - 1] ?? ""),
    ),
  commands: (all, files) =>
    commandsBy(
      all,
      (test) => placeOf(test, files),
      ({ place, tests }) => ["dotnet", "test", place.project, "--filter", distinct(tests.map(filterOf)).join("|")],
    ),
};
