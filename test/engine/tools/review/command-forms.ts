/**
 * One small project for each form of test command. In each, the code in `subject` fails with "broke 42" when a test
 * reaches it. `needs` is the package or the shell test by which the live suite knows that it can run the command.
 */
const JS = 'export function toll() {\n  throw new Error("broke " + 42);\n}\n';
const COMMON_JS = 'exports.toll = () => {\n  throw new Error("broke " + 42);\n};\n';
const manifest = (scripts, type = "module") => JSON.stringify({ type, scripts });

function js(name, module, scripts, files, command) {
  const source = { "package.json": manifest(scripts), "toll.js": JS };
  return { name, needs: { module }, subject: "toll.js", files: { ...source, ...files }, command };
}
const spec = (from, body, up = ".") => [
  `import { test, describe } from "${from}";`.replace(", describe", body.includes("describe(") ? ", describe" : ""),
  `import { toll } from "${up}/toll.js";`,
  body,
];
const jest = (name, scripts, files, command) =>
  js(name, "jest", scripts, { "package.json": manifest(scripts, "commonjs"), "toll.js": COMMON_JS, ...files }, command);

const SCRIPT_FORMS = [
  js(
    "vitest, by title",
    "vitest",
    {},
    {
      "a.test.js": spec(
        "vitest",
        'describe("road", () => {\n  test(\n    "it\'s $5 (net)",\n    () => toll(),\n  );\n});',
      ),
    },
    String.raw`npx vitest run -t '(it'\''s \$5 \(net\)) *$' a.test.js`,
  ),
  js(
    "vitest, a table",
    "vitest",
    {},
    { "a.test.js": spec("vitest", 'test.each(["a\\nb"])("row %s ends", () => toll());') },
    "npx vitest run a.test.js",
  ),
  js(
    "node:test, in a suite",
    undefined,
    {},
    { "a.test.js": spec("node:test", 'describe("road", () => { test("tolls", () => toll()); });') },
    "node --test --test-name-pattern '(tolls) *$' a.test.js",
  ),
  js(
    "node:test, a computed title",
    undefined,
    {},
    { "a.test.js": spec("node:test", 'for (const n of ["x"]) test(n, () => toll());') },
    "node --test a.test.js",
  ),
  js(
    "node:test, a path in brackets",
    undefined,
    {},
    { "[id]/a.test.js": spec("node:test", 'test("tolls", () => toll());', "..") },
    "node '[id]/a.test.js'",
  ),
  js(
    "node:test, with what the script loads",
    undefined,
    { test: "TZ=UTC node --import ./prime.js --test" },
    { "prime.js": "globalThis.road = {};\n", "a.test.js": spec("node:test", 'test("tolls", () => road && toll());') },
    "env TZ=UTC node --test --import ./prime.js --test-name-pattern '(tolls) *$' a.test.js",
  ),
  js(
    "tsx",
    "tsx",
    { test: "tsx --test" },
    { "a.test.ts": spec("node:test", 'enum Lane { Fast }\ntest("tolls", () => toll());') },
    "npx tsx --test --test-name-pattern '(tolls) *$' a.test.ts",
  ),
  js(
    "mocha, with its interface",
    "mocha",
    { test: "mocha --ui tdd --reporter dot" },
    {
      "test/[id].js": ['import { toll } from "../toll.js";', 'suite("road", () => { test("tolls", () => toll()); });'],
    },
    "npx mocha --ui tdd --grep '(tolls) *$' 'test/[id].js'",
  ),
  js(
    "Playwright, a tag and a path in brackets",
    "@playwright/test",
    {},
    { "[id]/a.spec.js": spec("@playwright/test", 'test("tolls", { tag: "@smoke" }, () => toll());', "..") },
    String.raw`npx playwright test --grep '(tolls)' '\[id\]/a.spec.js'`,
  ),
  js(
    "Playwright, through fixtures",
    "@playwright/test",
    { test: "vitest" },
    {
      "e2e/base.js": 'import { test as base } from "@playwright/test";\nexport const test = base.extend({});\n',
      "e2e/pages.js": 'export { test } from "./base.js";\n',
      "e2e/a.spec.js": spec("./pages.js", 'test("tolls", () => toll());', ".."),
    },
    "npx playwright test --grep '(tolls)' e2e/a.spec.js",
  ),
  {
    ...js("Bun", undefined, {}, { "test/a.js": spec("bun:test", 'test("tolls", () => toll());', "..") }),
    needs: { shell: "bun --version" },
    command: "bun test -t '(tolls) *$' ./test/a.js",
  },
  jest(
    "jest, with the settings of another script",
    { test: "jest", "test:e2e": "jest --config ./test/jest-e2e.json" },
    {
      "test/jest-e2e.json": '{"testRegex":"e2e-spec.js$"}',
      "test/a.e2e-spec.js": ['const { toll } = require("../toll.js");', 'it("tolls", () => toll());'],
    },
    "npx jest --runTestsByPath --config ./test/jest-e2e.json -t '(tolls) *$' test/a.e2e-spec.js",
  ),
  js(
    "jest, with modules",
    "jest",
    { test: "node --experimental-vm-modules node_modules/jest/bin/jest.js" },
    { "a.test.js": spec("@jest/globals", 'test("tolls", () => toll());') },
    "env NODE_OPTIONS=--experimental-vm-modules npx jest --runTestsByPath -t '(tolls) *$' a.test.js",
  ),
];

const python = (name, modules, files, command) => ({
  name,
  needs: { shell: `python -c "import ${modules}"` },
  subject: "toll.py",
  files: { "toll.py": 'def toll():\n    raise ValueError("broke %d" % 42)\n', ...files },
  command,
});
const unittest = (imports, classMark, mark, parameters) => ({
  "test_a.py": [
    `import unittest, ${imports}`,
    "from toll import toll",
    classMark,
    "class Road(unittest.TestCase):",
    `    ${mark}`,
    `    def test_tolls(${parameters}): toll()`,
  ],
});
const DJANGO = {
  "manage.py": [
    "import os, sys",
    "from django.core.management import execute_from_command_line",
    'os.environ["DJANGO_SETTINGS_MODULE"] = "settings"',
    "execute_from_command_line(sys.argv)",
  ],
  "settings.py": 'SECRET_KEY = "x"\n',
  "shop/__init__.py": "",
  "shop/tests.py": [
    "from django.test import SimpleTestCase",
    "from toll import toll",
    "class Road(SimpleTestCase):",
    "    def test_tolls(self): toll()",
  ],
};

const PYTHON_FORMS = [
  python(
    "pytest, marks that keep the name",
    "pytest",
    {
      "pytest.ini": '[pytest]\naddopts = -m "not slow"\n',
      "test_a.py": [
        "import pytest",
        "from toll import toll",
        "@pytest.mark.slow",
        '@pytest.mark.parametrize("n", [1])',
        "def test_tolls(n): toll()",
      ],
    },
    "python -m pytest -m '' test_a.py::test_tolls",
  ),
  python(
    "pytest, a fixture of a fixture",
    "pytest",
    {
      "conftest.py": [
        "import pytest",
        "from toll import toll",
        "@pytest.fixture",
        "def gate(): toll()",
        "@pytest.fixture",
        "def road(gate): pass",
      ],
      "test_a.py": "def test_drives(road): pass\ndef test_rests(): pass\n",
    },
    "python -m pytest test_a.py::test_drives",
  ),
  python(
    "parameterized",
    "pytest, parameterized",
    unittest("parameterized as p", "", "@p.parameterized.expand([(1,)])", "self, n"),
    "python -m pytest test_a.py",
  ),
  python("ddt", "pytest, ddt", unittest("ddt", "@ddt.ddt", "@ddt.data(1)", "self, n"), "python -m pytest test_a.py"),
  python("Django", "django", DJANGO, "python manage.py test shop.tests.Road.test_tolls"),
  python(
    "Django with pytest",
    "pytest_django",
    { ...DJANGO, "pytest.ini": "[pytest]\nDJANGO_SETTINGS_MODULE = settings\n" },
    "python -m pytest shop/tests.py::Road::test_tolls",
  ),
];

const go = (name, head, test, command, file = "toll_test.go") => ({
  name,
  needs: { shell: "go version" },
  subject: "toll.go",
  files: {
    "go.mod": "module road\ngo 1.19\n",
    "toll.go": 'package road\nfunc Toll() { panic("broke " + "42") }\n',
    [file]: `${head}\n\npackage road\nimport "testing"\n${test}\n`,
  },
  command,
});
const GO_TEST = "func TestToll(t *testing.T) { Toll() }";

const GO_FORMS = [
  go("go, tags", "//go:build (slow || db) && !short && e2e", GO_TEST, "go test -tags slow,e2e . -run '^(TestToll)$'"),
  go("go, a tag that must be off", "//go:build !slow && go1.18", GO_TEST, "go test . -run '^(TestToll)$'"),
  go("go, another system's test", "", GO_TEST, undefined, "toll_plan9_test.go"),
  go(
    "go, examples",
    "",
    "var _ testing.T\nfunc ExampleToll() { Toll() }\nfunc Example() {\n\tToll()\n\t// Output: 1\n}",
    "go test . -run '^(Example)$'",
  ),
];

const rust = (name, manifest, files, command, subject = "src/lib.rs") => ({
  name,
  needs: { shell: "cargo --version" },
  subject,
  files: {
    "Cargo.toml": `[package]\nname = "road"\nversion = "0.1.0"\nedition = "2021"\n[features]\nglaze = []\n${manifest}\n`,
    "src/lib.rs": RUST,
    ...files,
  },
  command,
});
const RUST = 'pub fn toll() { panic!("broke {}", 42) }\n';
const inline = (moduleMark, mark = "") =>
  `${RUST}#[cfg(${moduleMark})]\nmod tests {\n    #[test]\n    ${mark}\n    fn tolls() { super::toll() }\n}\n`;
const INTEGRATION = "#[test]\nfn tolls() { road::toll() }\n";

const RUST_FORMS = [
  rust(
    "cargo, a feature on a module further up",
    "",
    {
      "src/lib.rs": '#[cfg(feature = "glaze")]\n// Optional.\npub mod gate;\n',
      "src/gate/mod.rs": "pub mod coat;\n",
      "src/gate/coat.rs": inline("test"),
    },
    "cargo test --tests --features=glaze -- tests::tolls",
    "src/gate/coat.rs",
  ),
  rust(
    "cargo, a default feature that must be off, and an ignored test",
    'default = ["glaze"]',
    { "src/lib.rs": inline('all(test, not(feature = "glaze"))', "#[ignore]") },
    "cargo test --tests --no-default-features -- --include-ignored tests::tolls",
  ),
  rust(
    "cargo, a target that requires a feature",
    '[[test]]\nname = "far"\npath = "tests/a.rs"\nrequired-features = ["glaze"]',
    { "tests/a.rs": INTEGRATION },
    "cargo test --test=far --features=glaze -- tolls",
  ),
  rust(
    "cargo, a file behind a feature",
    "",
    { "tests/a.rs": `#![cfg(feature = "glaze")]\n${INTEGRATION}` },
    "cargo test --test=a --features=glaze -- tolls",
  ),
  rust(
    "cargo, a test in an example",
    "",
    { "examples/a.rs": `fn main() {}\n${INTEGRATION}` },
    "cargo test --example=a -- tolls",
  ),
];

const JUNIT_4 = "junit:junit:4.13.2";
const JUNIT_5 = "org.junit.jupiter:junit-jupiter:5.11.4";
function pom(library) {
  const [group, artifact, version] = library.split(":");
  return `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency></dependencies>
<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version></plugin></plugins></build></project>`;
}
const gradle = (library) => `plugins { id "java" }
repositories { mavenCentral() }
dependencies { testImplementation "${library}"; testRuntimeOnly "org.junit.platform:junit-platform-launcher:1.11.4" }
test { ${library === JUNIT_5 ? "useJUnitPlatform();" : ""} testLogging.exceptionFormat = "full" }`;
const PARAMETERIZED = [
  "package a;",
  "import org.junit.Test;",
  "import org.junit.runners.Parameterized;",
  "@org.junit.runner.RunWith(Parameterized.class)",
  "public class TollTest {",
  "  @Parameterized.Parameters public static Object[] data() { return new Object[] {1}; }",
  "  @Parameterized.Parameter public int n;",
  "  @Test public void tolls() { Toll.of(); }",
  "}",
];
const NESTED = [
  "package a;",
  "import org.junit.jupiter.api.*;",
  "import org.junit.jupiter.params.*;",
  "class TollTest {",
  "  @Disabled @Test void rests() { Toll.of(); }",
  "  @Nested class Night {",
  "    @ParameterizedTest",
  "    @org.junit.jupiter.params.provider.ValueSource(ints = {1})",
  "    void tolls(int n) { Toll.of(); }",
  "  }",
  "}",
];
const jvm = (name, shell, build, test, command, sources = "test") => ({
  name,
  needs: { shell },
  subject: "src/main/java/a/Toll.java",
  files: {
    ...build,
    "src/main/java/a/Toll.java": 'package a;\nclass Toll { static void of() { throw new Error("broke " + 42); } }\n',
    [`src/${sources}/java/a/TollTest.java`]: test,
  },
  command,
});
const ANDROID = { "build.gradle.kts": 'plugins { id("com.android.library") }\n' };

const JVM_FORMS = [
  jvm(
    "Maven, JUnit 4's parameters",
    "command -v mvn",
    { "pom.xml": pom(JUNIT_4) },
    PARAMETERIZED,
    "mvn test -Dtest=TollTest",
  ),
  jvm(
    "Maven, JUnit 5",
    "command -v mvn",
    { "pom.xml": pom(JUNIT_5) },
    NESTED,
    "mvn test -Dtest='TollTest$Night#tolls'",
  ),
  jvm(
    "Gradle, JUnit 4's parameters",
    "command -v gradle",
    { "build.gradle": gradle(JUNIT_4) },
    PARAMETERIZED,
    "gradle test --tests '*TollTest'",
  ),
  jvm(
    "Gradle, JUnit 5",
    "command -v gradle",
    { "build.gradle": gradle(JUNIT_5) },
    NESTED,
    "gradle test --tests '*TollTest$Night.tolls'",
  ),
  jvm("Android, on the host", "false", ANDROID, PARAMETERIZED, "gradle testDebugUnitTest --tests '*TollTest'"),
  jvm(
    "Android, on a device",
    "false",
    ANDROID,
    PARAMETERIZED,
    "gradle connectedAndroidTest -Pandroid.testInstrumentationRunnerArguments.class=a.TollTest",
    "androidTest",
  ),
];

const ruby = (name, library, files, command) => ({
  name,
  needs: { shell: `ruby -r${library} -e 0` },
  subject: "lib/toll.rb",
  files: { "lib/toll.rb": 'class Toll\n  def self.of = raise("broke " + 42.to_s)\nend\n', ...files },
  command,
});
const php = (name, shell, files, command) => ({
  name,
  needs: { shell },
  subject: "src/Toll.php",
  files: {
    "src/Toll.php": '<?php\nclass Toll { static function of() { throw new Error("broke " . 42); } }\n',
    ...files,
  },
  command,
});

const OTHER_FORMS = [
  ruby(
    "RSpec",
    "rspec/core",
    { "spec/a_spec.rb": 'require "toll"\ndescribe "road" do\n  it { 1 }\n  it "tolls" do\n    Toll.of\n  end\nend\n' },
    "rspec spec/a_spec.rb:4",
  ),
  ruby(
    "Minitest's specs, through a helper",
    "minitest",
    {
      "spec/spec_helper.rb": 'require "minitest/autorun"\nrequire "toll"\n',
      "spec/a_spec.rb": 'require "spec_helper"\ndescribe "road" do\n  it("tolls (net)") { Toll.of }\nend\n',
    },
    "ruby -Ilib -Ispec spec/a_spec.rb -n '/tolls.*net.*/'",
  ),
  ruby(
    "Minitest that Rake would start",
    "minitest",
    { "test/a_test.rb": 'require "toll"\nclass RoadTest < Minitest::Test\n  def test_tolls = Toll.of\nend\n' },
    "ruby -Ilib -Itest -rminitest/autorun test/a_test.rb -n /test_tolls/",
  ),
  php(
    "PHPUnit, with a data provider",
    "command -v phpunit",
    {
      "tests/RoadTest.php": [
        "<?php require_once __DIR__ . '/../src/Toll.php';",
        "class RoadTest extends PHPUnit\\Framework\\TestCase {",
        "  public static function rows() { return [[1]]; }",
        "  /**\n   * @test\n   * @dataProvider rows\n   */",
        "  public function tolls($n) { Toll::of(); }",
        "}",
      ],
    },
    String.raw`phpunit --filter '/::(tolls)\b/' tests/RoadTest.php`,
  ),
  php(
    "Pest",
    "false",
    { "composer.json": "{}", "tests/RoadTest.php": "<?php\nit('tolls', function () { Toll::of(); });\n" },
    "vendor/bin/pest tests/RoadTest.php",
  ),
  {
    name: "NUnit, a fixture with arguments",
    needs: { shell: "false" },
    subject: "Toll.cs",
    files: {
      "Road.csproj": "<Project/>",
      "Toll.cs": "public class Toll { public static void Of() {} }\n",
      "RoadTests.cs": "[TestFixture(1)]\npublic class Lanes {\n  [Test] public void Tolls() { Toll.Of(); }\n}\n",
    },
    command: "dotnet test Road.csproj --filter 'FullyQualifiedName~Lanes'",
  },
];

export const FORMS = [...SCRIPT_FORMS, ...PYTHON_FORMS, ...GO_FORMS, ...RUST_FORMS, ...JVM_FORMS, ...OTHER_FORMS];
