// public class FeedTests {
//   [Fact] public void SplitsEvenly() { ... }

import { posix } from "node:path";
import { type Declaration, declaredCases, hasMark, isInTestFolder, outerClassesIn } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { ProjectFiles, Test, Testing, TestProject } from "../api/testing/testing.ts";

const TEST_PROJECT = /(^|[/.])(\w*Tests?|Specs?)\//;
const TEST_NAME = /(Tests?|Specs?|Facts|Fixture)\.cs$/;
const TEST_ATTRIBUTE = /^(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)(Attribute)?$/;

/** NUnit puts a fixture's arguments between class and method, and lets a case, or the source of cases, give the name. */
const mayBeRenamed = ({ decorators }: Declaration): boolean =>
  decorators.some(
    ({ name, arguments: given }) =>
      (/Test(Fixture|FixtureSource|CaseSource)(Attribute)?$/.test(name) && given.length > 0) ||
      given.some((argument) => /^TestName\b/.test(argument)),
  );

const isSkipped = (declaration: Declaration): boolean =>
  hasMark(declaration, /^Ignore(Attribute)?$/) ||
  declaration.decorators.some(
    ({ name, arguments: given }) => /Fact|Theory/.test(name) && given.some((one) => /^Skip\s*=/.test(one)),
  );

function placeOf({ file }: Test, files: ProjectFiles) {
  const [folder] = foldersWith(files, file, /\.csproj$/);
  const name = folder && files.namesIn(folder).find((held) => held.endsWith(".csproj"));
  return name ? { cwd: ".", project: argumentFor(".", posix.join(folder, name)) } : undefined;
}

/** `~` means "contains", which spares the namespace and a theory's arguments. */
function filtersOf({ file, testCase }: Test, project: TestProject): string[] {
  const classes = outerClassesIn(project.sourceOf(file));
  const whole = classes.length > 0 ? classes : [posix.parse(file).name];
  const names = testCase ? [`${testCase.suites.at(-1)?.name}.${testCase.name}`] : whole;
  return names.map((name) => `FullyQualifiedName~${name.replace(/[\\()&|=!~]/g, "\\$&")}`);
}

export const testing: Testing = {
  isTestFile: (path) =>
    TEST_NAME.test(path) && (TEST_PROJECT.test(path) || isInTestFolder(path) || path.endsWith("Tests.cs")),
  casesIn: (source) =>
    declaredCases(source, (test, owners) =>
      // An abstract class's tests run only in the classes that inherit them.
      hasMark(test, TEST_ATTRIBUTE) && !owners.at(-1)?.modifiers.includes("abstract")
        ? { needsWholeFile: [test, ...owners].some(mayBeRenamed), isSkipped: [test, ...owners].some(isSkipped) }
        : undefined,
    ),
  commands: (all, project) =>
    commandsBy(
      all,
      (test) => placeOf(test, project),
      ({ place, tests }) => [
        "dotnet",
        "test",
        place.project,
        "--filter",
        distinct(tests.flatMap((test) => filtersOf(test, project))).join("|"),
      ],
    ),
};
