// class CartTest extends TestCase { public function testAdds() { ... } }
// it('adds', function () { ... });

import { posix } from "node:path";
import { escapedForPattern } from "../../base/words.ts";
import { blockCases, declaredCases, hasMark, isInTestFolder } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith, isBelow } from "../api/testing/commands.ts";
import type { Test, TestCase, Testing, TestProject, TestSource } from "../api/testing/testing.ts";

const PROJECT_FILE = /^(phpunit(\.dist)?\.xml(\.dist)?|composer\.json)$/;
const SETUP_FILE = /(^|\/)(Pest|bootstrap)\.php$/;

const isTestFile = (path: string): boolean =>
  path.endsWith("Test.php") && (/(^|\/)tests?\//i.test(path) || !/(^|\/)(src|app|lib)\//.test(path));

function casesIn(source: TestSource): TestCase[] {
  if (!isTestFile(source.path)) return [];
  const methods = declaredCases(source, (test, owners) => {
    const owner = owners.at(-1);
    // The tests of an abstract class run only in the classes that inherit them.
    if (test.kind !== "method" || owner?.modifiers.includes("abstract")) return undefined;
    if (test.modifiers.some((modifier) => /^(private|protected)$/.test(modifier))) return undefined;
    const comment = source.text.slice(test.commentStart ?? test.start, test.start);
    return test.name.startsWith("test") || hasMark(test, /^Test$/) || /@test\b/.test(comment) ? {} : undefined;
  });
  // Pest makes a method's name of each title, in a way that differs between its versions.
  return [...methods, ...blockCases(source, () => ({ needsWholeFile: true }))];
}

/** Before version 10, PHPUnit takes one path, so each file gets a command. Where Pest is installed, PHPUnit refuses to run. */
function placeOf({ file }: Test, project: TestProject) {
  const cwd = foldersWith(project, file, PROJECT_FILE)[0] ?? ".";
  const manifest = project.read(posix.join(cwd, "composer.json"));
  const isPest =
    /"pestphp\\?\/pest"/.test(manifest) ||
    project.namesIn(posix.join(cwd, "tests")).includes("Pest.php") ||
    project.sourceOf(file).syntax.testBlocks.length > 0;
  const program = `${manifest ? "vendor/bin/" : ""}${isPest ? "pest" : "phpunit"}`;
  return { cwd, program, path: argumentFor(cwd, file) };
}

export const testing: Testing = {
  isTestFile,
  loadedFor: (path) =>
    SETUP_FILE.test(path) && isInTestFolder(path) ? (test) => isBelow(posix.dirname(path), test) : undefined,
  casesIn,
  commands: (tests, project) =>
    commandsBy(
      tests,
      (test) => placeOf(test, project),
      ({ place, cases }) => {
        const names = distinct(cases.map(({ name }) => escapedForPattern(name)));
        return [place.program, ...(names.length > 0 ? ["--filter", `/::(${names.join("|")})\\b/`] : []), place.path];
      },
    ),
};
