// class FeedTest {
//   @Test void splitsEvenly() { ... }

import { posix } from "node:path";
import { declaredCases, hasMark, isInTestFolder, outerClassesIn, withoutComments } from "../api/testing/cases.ts";
import { argumentFor, commandsBy, distinct, foldersWith } from "../api/testing/commands.ts";
import type { Test, TestCase, Testing, TestProject, TestSource } from "../api/testing/testing.ts";

const MAIN_SOURCES = /(^|\/)src\/(main|\w+Main)\//;
const TEST_SOURCES = /(^|\/)src\/\w*[tT]est\//;
const TEST_NAME = /(Tests?|TestCase)\.\w+$|(Spec|Suite)\.scala$/;
const TEST_NAME_IN_FOLDER = /(Spec|Suite|IT|\/Test[A-Z]\w*)\.\w+$/;
const TEST_ANNOTATION = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)$/;
const BUILD_FILE = /^(pom\.xml|build\.gradle(\.kts)?)$/;
const ANDROID_PLUGIN = /com\.android\.|\bandroid\s*\{|plugins\.[\w.]*android/;
const ON_DEVICE = /^android(Instrumented)?Test/;

function isTestFile(path: string): boolean {
  if (TEST_NAME.test(path)) return !MAIN_SOURCES.test(path) || TEST_SOURCES.test(path);
  return (
    TEST_NAME_IN_FOLDER.test(path) && !MAIN_SOURCES.test(path) && (TEST_SOURCES.test(path) || isInTestFolder(path))
  );
}

function casesIn(source: TestSource): TestCase[] {
  const isJunit4 = source.syntax.imports.some(({ from }) => /^org\.junit(?!\.jupiter|\.platform)/.test(from));
  return declaredCases(source, (test, owners) => {
    const owner = owners.at(-1);
    // The tests of an abstract class run only in the classes that inherit them.
    if (!owner || owner.kind === "interface" || owner.modifiers.includes("abstract")) return undefined;
    const isByName =
      test.name.startsWith("test") &&
      test.modifiers.includes("public") &&
      owner.bases.some((base) => /Test/.test(base));
    if (!isByName && !hasMark(test, TEST_ANNOTATION)) return undefined;
    // A runner of JUnit 4, which a base may bring, names tests as it likes: `doubles[0]`.
    const hasRunner = owners.some((one) => hasMark(one, /^RunWith$/) || (isJunit4 && one.bases.length > 0));
    return {
      needsWholeFile: hasRunner || /[^\p{ID_Continue} `]/u.test(test.name),
      isSkipped: [test, ...owners].some((one) => hasMark(one, /^(Disabled|Ignore)$/)),
    };
  });
}

/** Gradle names a source set's task after its folder, but for Android and for code that platforms share. */
function gradleTaskOf(file: string, build: string): { task: string; takesFilter: boolean } {
  const sources = /(?:^|\/)src\/(\w*[tT]est\w*)\//.exec(file)?.[1] ?? "test";
  if (ON_DEVICE.test(sources)) return { task: "connectedAndroidTest", takesFilter: false };
  if (sources === "commonTest") return { task: "allTests", takesFilter: false };
  const isAndroid = sources === "androidUnitTest" || (sources.startsWith("test") && ANDROID_PLUGIN.test(build));
  if (!isAndroid) return { task: sources.endsWith("Test") ? sources : "test", takesFilter: true };
  // There `test` runs every variant, and takes no filter.
  const hasVariants = /productFlavors/.test(build) || /^test./.test(sources);
  return hasVariants ? { task: "test", takesFilter: false } : { task: "testDebugUnitTest", takesFilter: true };
}

/** The build runs from its outermost folder, where it can build the modules that the test's own needs. */
function placeOf({ file }: Test, project: TestProject) {
  const [home] = foldersWith(project, file, BUILD_FILE);
  if (home === undefined) return undefined;
  const isMaven = project.namesIn(home).includes("pom.xml");
  const cwd =
    (isMaven ? reactorOf(project, file) : foldersWith(project, file, /^settings\.gradle(\.kts)?$/)[0]) ?? home;
  const [wrapper, installed] = isMaven ? ["mvnw", "mvn"] : ["gradlew", "gradle"];
  const program = project.namesIn(cwd).includes(wrapper) ? `./${wrapper}` : installed;
  const module = cwd === home ? "" : argumentFor(cwd, home);
  const build = ["build.gradle", "build.gradle.kts"].map((name) => project.read(posix.join(home, name))).join("\n");
  return { cwd, program, module, gradle: isMaven ? undefined : gradleTaskOf(file, build) };
}

const reactorOf = (project: TestProject, file: string): string | undefined =>
  foldersWith(project, file, /^pom\.xml$/).findLast((folder) =>
    project.read(posix.join(folder, "pom.xml")).includes("<module>"),
  );

/** `Outer$Inner`, without its package. A whole file stands for each of its classes, and for those inside them. */
function classesOf({ file, testCase }: Test, project: TestProject): string[] {
  const nameOf = ({ suites }: TestCase) => suites.map(({ name }) => name).join("$");
  if (testCase) return [nameOf(testCase)];
  const source = project.sourceOf(file);
  const outer = outerClassesIn(source);
  return distinct([...(outer.length > 0 ? outer : [posix.parse(file).name]), ...casesIn(source).map(nameOf)]);
}

const methodOf = ({ testCase }: Test): string | undefined => testCase?.name.replaceAll("`", "");

function mavenSelection(tests: Test[], project: TestProject): string {
  const classes = [...Map.groupBy(tests, (test) => classesOf(test, project).join(","))].map(([name, own]) => {
    const methods = own.flatMap((test) => methodOf(test) ?? []);
    return methods.length === own.length ? `${name}#${distinct(methods).join("+")}` : name;
  });
  return `-Dtest=${classes.join(",")}`;
}

function deviceSelection(files: string[], project: TestProject): string {
  const classes = files.flatMap((file) => {
    const source = project.sourceOf(file);
    const prefix = /^\s*package\s+([\w.]+)/m.exec(withoutComments(source))?.[1];
    return outerClassesIn(source).map((name) => (prefix ? `${prefix}.${name}` : name));
  });
  return `-Pandroid.testInstrumentationRunnerArguments.class=${classes.join(",")}`;
}

function gradleSelection(tests: Test[], project: TestProject): string[] {
  const filters = tests.flatMap((test) =>
    classesOf(test, project).map((name) => `*${name}${test.testCase ? `.${methodOf(test)}` : ""}`),
  );
  return distinct(filters).flatMap((filter) => ["--tests", filter]);
}

export const testing: Testing = {
  isTestFile,
  casesIn,
  commands: (all, project) =>
    commandsBy(
      all,
      (test) => placeOf(test, project),
      ({ place: { program, module, gradle }, tests, files }) => {
        if (!gradle) {
          const narrowed = ["-pl", module, "-am", "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"];
          return [program, "test", ...(module ? narrowed : []), mavenSelection(tests, project)];
        }
        const start = [program, ...(module ? ["-p", module] : []), gradle.task];
        if (gradle.task === "connectedAndroidTest") return [...start, deviceSelection(files, project)];
        return gradle.takesFilter ? [...start, ...gradleSelection(tests, project)] : start;
      },
    ),
};
