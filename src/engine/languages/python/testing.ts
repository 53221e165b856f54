// class FeeTests(TestCase):
//     def test_one_day(self): ...

import { posix } from "node:path";
import { foldersAround } from "../../base/folders.ts";
import { spanAt } from "../../base/spans.ts";
import { offsetsOfWord } from "../../base/words.ts";
import { type Declaration, declarationsIn, declaredCases, hasMark, isInTestFolder } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith, isBelow } from "../api/testing/commands.ts";
import type { Test, TestCase, Testing, TestProject, TestSource } from "../api/testing/testing.ts";

const TEST_NAME = /(^|\/)(test_[^/]*|tests|[^/]*[_-](tests?|unittest))\.py$/;
const PROJECT_FILE = /^(pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.(cfg|py))$/;
const TEST_BASE = /Test(s|Case)?$/;
/** Any other decorator may replace a test by several with other names, as `parameterized` and `ddt` do. */
const KEEPS_NAME =
  /(^|\.)(mark|patch)(\.|$)|(^|\.)(parametrize|skip\w*|expectedFailure|(override|modify)_settings|tag|freeze_time|given|settings|activate|staticmethod|classmethod)$/;
const SETS_UP_DJANGO = /pytest[-_]django|DJANGO_SETTINGS_MODULE|django\.setup\(|settings\.configure\(/;
const PYTEST_SETTINGS =
  /^(pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg|conftest\.py|Pipfile|.*requirements.*\.(txt|in))$/;
/** `addopts = -m "not slow"` also leaves out a test that is asked for by name. */
const DESELECTS = /addopts\s*=[^=]*?-m["',\s]+not\b/;

const isCollected = ({ name, bases }: Declaration): boolean =>
  name.startsWith("Test") || bases.some((base) => TEST_BASE.test(base));

/** A mixin's tests run only in the classes that inherit them. */
const mayBeCollected = (owner: Declaration): boolean =>
  !owner.name.endsWith("Mixin") && (isCollected(owner) || (owner.bases.length > 0 && owner.name.includes("Test")));

/** Such as the `tests.py` of a template engine, whose `test_odd(value)` checks a value. */
function isLibrary(source: TestSource): boolean {
  const { path, text, syntax } = source;
  if (isInTestFolder(path) || posix.basename(path) !== "tests.py") return false;
  const isCode = (offset: number) => !spanAt(syntax.strings, offset) && !spanAt(syntax.comments, offset);
  return !(
    syntax.imports.some(({ from }) => /(^|\.)(py|unit|doc)?test(s|ing)?(\.|$)/.test(from)) ||
    declarationsIn(source).some((one) => one.kind === "class" && mayBeCollected(one)) ||
    offsetsOfWord(text, "assert").some(isCode)
  );
}

function casesIn(source: TestSource): TestCase[] {
  if (!TEST_NAME.test(source.path) || isLibrary(source)) return [];
  return declaredCases(source, (test, owners) => {
    if (!test.name.startsWith("test") || hasMark(test, /fixture$/) || !owners.every(mayBeCollected)) return undefined;
    const decorators = [test, ...owners].flatMap((one) => one.decorators);
    return {
      needsWholeFile: !owners.every(isCollected) || decorators.some(({ name }) => !KEEPS_NAME.test(name)),
      isSkipped: [test, ...owners].some((one) => hasMark(one, /^skip$/)),
    };
  });
}

/** The settings that pytest would read for a file. */
const settingsOf = (file: string, project: TestProject): string[] =>
  foldersAround(file).flatMap((folder) =>
    project
      .namesIn(folder)
      .filter((name) => PYTEST_SETTINGS.test(name))
      .map((name) => project.read(posix.join(folder, name))),
  );

/** The folder of `manage.py`, if pytest is not set up for Django. Django's runner finds no test outside a `TestCase`. */
function djangoHomeOf({ file, testCase }: Test, project: TestProject): string | undefined {
  const home = foldersWith(project, file, /^manage\.py$/).find((folder) =>
    /django/i.test(project.read(posix.join(folder, "manage.py"))),
  );
  if (home === undefined || settingsOf(file, project).some((text) => SETS_UP_DJANGO.test(text))) return undefined;
  const source = project.sourceOf(file);
  const derived = new Set(declarationsIn(source).flatMap(({ name, bases }) => (bases.length > 0 ? name : [])));
  const isInTestCase = ({ suites }: TestCase) => suites.length === 1 && derived.has(suites[0]?.name ?? "");
  return (testCase ? [testCase] : casesIn(source)).every(isInTestCase) ? home : undefined;
}

function placeOf(test: Test, project: TestProject) {
  const django = djangoHomeOf(test, project);
  if (django !== undefined) return { cwd: django, isDjango: true };
  const isDeselected = settingsOf(test.file, project).some((text) => DESELECTS.test(text));
  return { cwd: foldersWith(project, test.file, PROJECT_FILE)[0] ?? ".", isDeselected };
}

const namesOf = ({ testCase }: Test): string[] =>
  testCase ? [...testCase.suites, testCase].map(({ name }) => name) : [];

export const testing: Testing = {
  isTestFile: (path) => TEST_NAME.test(path),
  isLibrary,
  loadedFor: (path) =>
    posix.basename(path) === "conftest.py" ? (test) => isBelow(posix.dirname(path), test) : undefined,
  casesIn,
  commands: (all, project) =>
    commandsBy(
      all,
      (test) => placeOf(test, project),
      ({ place: { cwd, isDjango, isDeselected }, tests }) => {
        const pathOf = ({ file }: Test) => argumentFor(cwd, file);
        const labelOf = (test: Test) => [...pathOf(test).replace(/\.py$/, "").split("/"), ...namesOf(test)].join(".");
        if (isDjango) return ["python", "manage.py", "test", ...distinct(tests.map(labelOf))];
        const ids = tests.map((test) => [pathOf(test), ...namesOf(test)].join("::"));
        return ["python", "-m", "pytest", ...(isDeselected ? ["-m", ""] : []), ...distinct(ids)];
      },
    ),
};
