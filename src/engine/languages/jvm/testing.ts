// class FeedTest {
//   @Test void splitsEvenly() { ... }

import { posix } from "node:path";
import { declaredCases, isInTestFolder } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { ProjectFiles, Test, Testing } from "../api/testing/testing.ts";

const MAIN_SOURCES = /(^|\/)src\/(main|\w+Main)\//;
const TEST_SOURCES = /(^|\/)src\/\w*[tT]est\//;
const TEST_NAME = /(Tests?|TestCase)\.\w+$|(Spec|Suite)\.scala$/;
const TEST_NAME_IN_FOLDER = /(Spec|Suite|IT|\/Test[A-Z]\w*)\.\w+$/;
const TEST_ANNOTATION = /@([\w.]+\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b/;
/** Its tests run only in the classes that inherit them. */
const ABSTRACT = /\b(abstract|interface)\s/;
const BUILD_FILE = /^(pom\.xml|build\.gradle(\.kts)?)$/;

function isTestFile(path: string): boolean {
  if (TEST_NAME.test(path)) return !MAIN_SOURCES.test(path) || TEST_SOURCES.test(path);
  return (
    TEST_NAME_IN_FOLDER.test(path) && !MAIN_SOURCES.test(path) && (TEST_SOURCES.test(path) || isInTestFolder(path))
  );
}

/** The build runs from its outermost folder, where it can build the modules that the test's own needs. */
function placeOf({ file }: Test, files: ProjectFiles) {
  const [home] = foldersWith(files, file, BUILD_FILE);
  if (home === undefined) return undefined;
  const isMaven = files.namesIn(home).includes("pom.xml");
  const cwd = (isMaven ? reactorOf(files, file) : foldersWith(files, file, /^settings\.gradle(\.kts)?$/)[0]) ?? home;
  const [wrapper, installed] = isMaven ? ["mvnw", "mvn"] : ["gradlew", "gradle"];
  const program = files.namesIn(cwd).includes(wrapper) ? `./${wrapper}` : installed;
  const module = cwd === home ? "" : argumentFor(cwd, home);
  // Gradle names a source set's task after its folder.
  const task = isMaven ? "test" : (/(?:^|\/)src\/(?!common)(\w+Test)\//.exec(file)?.[1] ?? "test");
  return { cwd, isMaven, program, module, task };
}

const reactorOf = (files: ProjectFiles, file: string): string | undefined =>
  foldersWith(files, file, /^pom\.xml$/).findLast((folder) =>
    files.read(posix.join(folder, "pom.xml")).includes("<module>"),
  );

/** `Outer$Inner`, without its package. */
const classOf = ({ file, testCase }: Test): string =>
  testCase?.suites.map(({ name }) => name).join("$") || posix.parse(file).name;

function mavenSelection(tests: Test[]): string {
  const classes = [...Map.groupBy(tests, classOf)].map(([name, own]) => {
    const methods = own.flatMap(({ testCase }) => testCase?.name ?? []);
    return methods.length === own.length ? `${name}#${distinct(methods).join("+")}` : name;
  });
  return `-Dtest=${classes.join(",")}`;
}

export const testing: Testing = {
  isTestFile,
  casesIn: (source) =>
    declaredCases(source, ({ symbol, containers, header }) => {
      const declaration = source.lines[(containers.at(-1)?.line ?? 0) - 1] ?? "";
      const isByName =
        /^test/.test(symbol.name) && /\bextends\s+\w*Test/.test(declaration) && /\bpublic void\b/.test(header());
      return !ABSTRACT.test(declaration) && (isByName || TEST_ANNOTATION.test(header()));
    }),
  commands: (all, files) =>
    commandsBy(
      all,
      (test) => placeOf(test, files),
      ({ place: { isMaven, program, module, task }, tests }) => {
        if (isMaven) {
          const narrowed = module
            ? ["-pl", module, "-am", "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"]
            : [];
          return [program, task, ...narrowed, mavenSelection(tests)];
        }
        const filters = tests.map(
          (test) => `*${classOf(test)}${test.testCase ? `.${test.testCase.name.replaceAll("`", "")}` : ""}`,
        );
        return [
          program,
          ...(module ? ["-p", module] : []),
          task,
          ...distinct(filters).flatMap((filter) => ["--tests", filter]),
        ];
      },
    ),
};
