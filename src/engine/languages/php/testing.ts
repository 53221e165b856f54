import { escapedForPattern } from "../../base/words.ts";
import { declaredCases } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { ProjectFiles, Test, Testing } from "../api/testing/testing.ts";

const MARKED = /#\[\s*(\\?[\w\\]+\\)?Test\b|@test\b/;
const PROJECT_FILE = /^(phpunit(\.dist)?\.xml(\.dist)?|composer\.json)$/;

const isTestFile = (path: string): boolean =>
  path.endsWith("Test.php") && (/(^|\/)tests?\//i.test(path) || !/(^|\/)(src|app|lib)\//.test(path));

/** Before version 10, PHPUnit takes one path, so each file gets a command. */
function placeOf({ file }: Test, files: ProjectFiles) {
  const cwd = foldersWith(files, file, PROJECT_FILE)[0] ?? ".";
  const program = files.namesIn(cwd).includes("composer.json") ? "vendor/bin/phpunit" : "phpunit";
  return { cwd, program, path: argumentFor(cwd, file) };
}

export const testing: Testing = {
  isTestFile,
  casesIn: (source) =>
    declaredCases(
      source,
      ({ symbol, header }) =>
        isTestFile(source.path) &&
        symbol.kind === "method" &&
        (symbol.name.startsWith("test") || MARKED.test(header())),
    ),
  commands: (tests, files) =>
    commandsBy(
      tests,
      (test) => placeOf(test, files),
      ({ place, cases }) => {
        const names = distinct(cases.map(({ name }) => escapedForPattern(name)));
        return [place.program, ...(names.length > 0 ? ["--filter", `/::(${names.join("|")})\\b/`] : []), place.path];
      },
    ),
};
