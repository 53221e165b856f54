/**
 * Which single tests a file holds, and how its runner is started, in one project with a folder for each row. The first
 * file is the test file. `each` runs its tests by name, and `whole` the file.
 */
import { expect, test } from "vitest";
import { casesIn } from "../../../../src/engine/features/tests/cases.ts";
import { commandsFor } from "../../../../src/engine/features/tests/commands.ts";
import { isTestFile } from "../../../../src/engine/languages/test-code.ts";
import { engineIn } from "../../../support/engine.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

const IT = 'it("runs", () => {});';
const script = (test, more = {}) => ({ "package.json": JSON.stringify({ scripts: { test, ...more } }) });
const js = (files, each) => ({ files: { "a.test.js": IT, ...files }, each });
const jvm = (sources, text, build, each) => ({
  files: { [`src/${sources}/ATest.java`]: text, "build.gradle": "", ...build },
  each,
});
const JUNIT = "class ATest { @Test void runs() {} }";
const ANDROID = "android { }";
const python = (text, each, name = "test_a.py") => ({ files: { [name]: text, "pytest.ini": "" }, each });
const php = (text, files, each) => ({
  files: { "tests/ATest.php": `<?php ${text}`, "phpunit.xml": "", ...files },
  each,
});
const PHPUNIT = "class ATest { function testRuns() {} }";
const CARGO = { "Cargo.toml": '[package]\nname = "a"\n' };
const RUST = "#[test]\nfn runs() {}";

const ROWS = {
  "options of a script": js(
    script("mocha --config=a.json --ui --bail --experimental-x > log"),
    "npx mocha --config=a.json --experimental-x --grep '(runs) *$' a.test.js",
  ),
  "a script with a variable": js(script("mocha --ui $UI"), "npx mocha --grep '(runs) *$' a.test.js"),
  "the only script of a runner": js(
    script("lint", { check: "mocha --ui tdd" }),
    "npx mocha --ui tdd --grep '(runs) *$' a.test.js",
  ),
  "a runner that is not known": js({ ...script("jest"), "a.test.js": `import it from "ava";\n${IT}` }, ""),
  "Playwright has no globals": js(script("playwright test"), ""),
  "Playwright's folder": {
    files: { "ui/a.test.js": IT, "playwright.config.js": 'export default { testDir: "ui" };', ...script("jest") },
    each: "npx playwright test --grep '(runs)' ui/a.test.js",
  },
  Cypress: { files: { "a.cy.js": IT, ...script("jest") }, each: "" },
  "a title with a line end, and a path like an option": {
    files: { "-a.test.js": 'it("a\\nb", () => {});', ...script("vitest") },
    each: "npx vitest run ./-a.test.js",
  },
  "what pytest does not collect": python(
    [
      "@fixture",
      "def test_data(): pass",
      "class Helper:",
      "    def test_helps(self): pass",
      "def test_runs():",
      "    def test_inner(): pass",
    ],
    "python -m pytest test_a.py::test_runs",
  ),
  "a class that pytest may collect": python(
    ["class CartTestKit(Base):", "    def test_runs(self): pass"],
    "python -m pytest test_a.py",
  ),
  "a helper among pytest's tests": python("def test_data(): pass", "", "tests/aid.py"),
  "a tests.py that asserts": python("def test_runs(): assert 1", "python -m pytest tests.py::test_runs", "tests.py"),
  "a tests.py with a class of tests": python(
    ["class TestA:", "    def test_runs(self): pass"],
    "python -m pytest tests.py::TestA::test_runs",
    "tests.py",
  ),
  "inherited tests, a wrapper and a nested class": {
    ...jvm(
      "test",
      "interface I { @Test default void a() {} } abstract class B { @Test void b() {} } class ATest { @Test void runs() {} class In {} }",
      { gradlew: "" },
      "./gradlew test --tests '*ATest.runs'",
    ),
    whole: "./gradlew test --tests '*B' --tests '*ATest'",
  },
  "a base under JUnit 4": jvm(
    "test",
    "import org.junit.Test; class ATest extends Base { @Test void runs() {} }",
    {},
    "gradle test --tests '*ATest'",
  ),
  "a name that no filter can hold": {
    files: {
      "src/test/ATest.kt": "@Test fun loose() {}\nclass ATest {\n  @Test fun `a, b`() {}\n}",
      "build.gradle": "",
    },
    each: "gradle test --tests '*ATest'",
  },
  "shared code": jvm("commonTest", JUNIT, {}, "gradle allTests"),
  "a source set of its own": jvm("slowTest", JUNIT, {}, "gradle slowTest --tests '*ATest.runs'"),
  "Android's source set": jvm("androidUnitTest", JUNIT, {}, "gradle testDebugUnitTest --tests '*ATest.runs'"),
  "Android's flavours": jvm("test", JUNIT, { "build.gradle": `${ANDROID} productFlavors { }` }, "gradle test"),
  "the tests of one flavour": jvm("testFree", JUNIT, { "build.gradle": ANDROID }, "gradle test"),
  "what PHPUnit does not run": php(
    "function testLoose() {} abstract class B { function testB() {} } class ATest { private function testHidden() {} #[Test] function runs() {} }",
    {},
    String.raw`phpunit --filter '/::(runs)\b/' tests/ATest.php`,
  ),
  "Pest in the manifest": php(
    PHPUNIT,
    { "composer.json": '{"require-dev":{"pestphp/pest":"3"}}' },
    String.raw`vendor/bin/pest --filter '/::(testRuns)\b/' tests/ATest.php`,
  ),
  "Pest's own file": php(
    PHPUNIT,
    { "tests/Pest.php": "" },
    String.raw`pest --filter '/::(testRuns)\b/' tests/ATest.php`,
  ),
  "a helper of PHPUnit": { files: { "tests/Aid.php": `<?php ${PHPUNIT}` }, each: "" },
  "skipped tests of .NET": {
    files: {
      "ATests.cs":
        'class ATests { [Test, Ignore("")] void A() {} [Fact(Skip = "")] void B() {} [Fact] void Runs() {} }',
      "A.csproj": "<Project/>",
    },
    each: "dotnet test ./A.csproj --filter 'FullyQualifiedName~ATests.Runs'",
  },
  "a case that NUnit renames": {
    files: { "ATests.cs": 'class ATests { [TestCase(TestName = "x")] void Runs() {} }', "A.csproj": "<Project/>" },
    each: "dotnet test ./A.csproj --filter 'FullyQualifiedName~ATests'",
  },
  "Bundler, and an example without a title": {
    files: { "spec/a_spec.rb": 'require "minitest/autorun"\ndescribe "a" do\n  it { 1 }\nend', Gemfile: "" },
    each: "bundle exec ruby -Ilib -Ispec spec/a_spec.rb -n /anonymous/",
  },
  "a target in a folder, behind one of two features": {
    files: {
      "tests/far/part.rs": `#[cfg(any(feature = "a", feature = "b"))]\n${RUST}`,
      "tests/far/main.rs": "mod part;",
      ...CARGO,
    },
    each: "cargo test --test=far --features=a -- runs",
    whole: "cargo test --test=far --features=a",
  },
};

const rows = Object.entries(ROWS).map(([name, row], at) => ({ name, folder: `row${at}`, ...row }));
const root = scratch();
for (const { folder, files } of rows) writeFiles(`${root}/${folder}`, files);

test.each(rows)("$name", ({ folder, files, each, whole }) =>
  engineIn(root).inspect(async (project) => {
    const graph = await project.graph();
    const file = `${folder}/${Object.keys(files)[0]}`;
    const commandOf = (tests) =>
      commandsFor(project, graph, tests)
        .commands.map(({ command }) => command.replace(folder, "."))
        .join("\n");
    const cases = casesIn(project, file).filter(({ isSkipped }) => !isSkipped);
    expect(commandOf(cases.map((testCase) => ({ file, testCase })))).toBe(each);
    if (whole) expect(commandOf([{ file }])).toBe(whole);
  }),
);

test.each([
  ["src/main/kit/src/test/ATest.java", true],
  ["src/main/ATest.java", false],
  ["src/slowTest/ASpec.kt", true],
  ["tests/ASpec.kt", true],
  ["lib/ASpec.kt", false],
  ["Checks/ATest.php", true],
  ["src/ATest.php", false],
  ["tests/AFixture.cs", true],
  ["src/AFixture.cs", false],
  ["src/a_test.rs", true],
])("%s is a test file: %s", (path, wanted) => expect(isTestFile(path)).toBe(wanted));
