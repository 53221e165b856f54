/** One small project per runner. In each, `adds` reaches `add` and `other` does not. */
const MATH = "export function add(a, b) {\n  return a + b;\n}\nexport function other() {}\n";
const suite = (imports) => [
  imports,
  'describe("math", () => {',
  '  it("adds (it\'s $5 `x`)", () => {',
  "    add(1, 2);",
  "  });",
  '  it("other", () => { other(); });',
  "});",
];
const JAVA = {
  "core/src/main/java/zoo/Feed.java":
    "package zoo;\npublic class Feed {\n  public static int add(int a, int b) {\n    return a + b;\n  }\n}\n",
  "core/src/main/java/zoo/SmokeTest.java": "package zoo;\nclass SmokeTest { void run() { Feed.add(1, 2); } }\n",
  "core/src/test/java/zoo/FeedTest.java": [
    "package zoo;",
    "import org.junit.jupiter.api.*;",
    "class FeedTest {",
    "  @Test void adds() { Feed.add(1, 2); }",
    "  @Test void other() {}",
    "  @Nested class Twice {",
    "    @Test",
    "    void addsTwice() { Feed.add(2, 2); }",
    "  }",
    "}",
  ],
};
const JS_PATTERN = String.raw`'(adds \(it'\''s \$5 ${"`x`"}\)) *$'`;

export const RUNNERS = {
  vitest: {
    files: {
      "web/package.json": '{"type":"module","devDependencies":{"vitest":"*"}}',
      "web/math.js": MATH,
      "web/math.test.js": suite('import { describe, it } from "vitest"; import { add, other } from "./math.js";'),
    },
    subject: "web/math.js#add",
    command: { cwd: "web", command: `npx vitest run -t ${JS_PATTERN} math.test.js` },
  },
  jest: {
    files: {
      "package.json": '{"scripts":{"test":"jest"}}',
      "math.js": `${MATH.replaceAll("export ", "")}module.exports = { add, other };\n`,
      "my tests/math.test.js": suite('const { add, other } = require("../math.js");'),
    },
    subject: "math.js#add",
    command: { cwd: ".", command: `npx jest --runTestsByPath -t ${JS_PATTERN} 'my tests/math.test.js'` },
  },
  mocha: {
    files: {
      "package.json": '{"type":"module","devDependencies":{"mocha":"*"}}',
      "math.js": MATH,
      "test/math.js": suite('import { add, other } from "../math.js";'),
    },
    subject: "math.js#add",
    command: { cwd: ".", command: `npx mocha --grep ${JS_PATTERN} test/math.js` },
  },
  "node:test": {
    files: {
      "math.mjs": MATH,
      "math.test.mjs": suite('import { describe, it } from "node:test"; import { add, other } from "./math.mjs";'),
    },
    subject: "math.mjs#add",
    command: { cwd: ".", command: `node --test --test-name-pattern ${JS_PATTERN} math.test.mjs` },
  },
  pytest: {
    files: {
      "calc.py": "def add(a, b):\n    return a + b\n",
      "tests/test_calc.py": [
        "from calc import add",
        "def test_adds(): add(1, 2)",
        "def test_other(): pass",
        "class TestSum:",
        "    def setup_method(self): add(0, 0)",
        "    def test_prepared(self): pass",
      ],
    },
    subject: "calc.py#add",
    command: {
      cwd: ".",
      command: "python -m pytest tests/test_calc.py::test_adds tests/test_calc.py::TestSum::test_prepared",
    },
  },
  go: {
    files: {
      "go.mod": "module m\ngo 1.22\n",
      "calc/calc.go": "package calc\nfunc Add(a, b int) int {\n\treturn a + b\n}\n",
      "calc/calc_test.go":
        'package calc\nimport "testing"\nfunc TestAdds(t *testing.T) { Add(1, 2) }\nfunc TestOther(t *testing.T) {}\n',
    },
    subject: "calc/calc.go#Add",
    command: { cwd: ".", command: "go test ./calc -run '^(TestAdds)$'" },
  },
  cargo: {
    files: {
      "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": [
        "pub fn add(a: u8, b: u8) -> u8 {",
        "    return a + b;",
        "}",
        "#[cfg(test)]",
        "mod checks {",
        "    #[test]",
        "    fn adds() { super::add(1, 2); }",
        "    #[test]",
        "    fn other() {}",
        "}",
      ],
    },
    subject: "src/lib.rs#add",
    command: { cwd: ".", command: "cargo test --tests -- checks::adds" },
  },
  maven: {
    files: {
      ...JAVA,
      "pom.xml": "<project><modules><module>core</module></modules></project>",
      "core/pom.xml": "<project/>",
    },
    subject: "core/src/main/java/zoo/Feed.java#Feed.add",
    command: {
      cwd: ".",
      command:
        "mvn test -pl core -am -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false -Dtest='FeedTest#adds,FeedTest$Twice#addsTwice'",
    },
  },
  gradle: {
    files: { ...JAVA, "settings.gradle": "include 'core'\n", "core/build.gradle": "" },
    subject: "core/src/main/java/zoo/Feed.java#Feed.add",
    command: { cwd: ".", command: "gradle -p core test --tests '*FeedTest.adds' --tests '*FeedTest$Twice.addsTwice'" },
  },
  rspec: {
    files: {
      "lib/calc.rb": "class Calc\n  def self.add(a, b)\n    return a + b\n  end\nend\n",
      "spec/calc_spec.rb": [
        'require_relative "../lib/calc"',
        'RSpec.describe "Calc" do',
        '  it "adds" do',
        "    Calc.add(1, 2)",
        "  end",
        "  it { 1 }",
        "end",
      ],
    },
    subject: "lib/calc.rb#Calc.add",
    command: { cwd: ".", command: "rspec spec/calc_spec.rb:3" },
  },
  minitest: {
    files: {
      "lib/calc.rb": "class Calc\n  def self.add(a, b)\n    return a + b\n  end\nend\n",
      "test/calc_test.rb": [
        'require "minitest/autorun"',
        'require "calc"',
        "class CalcTest < Minitest::Test",
        "  def test_adds; Calc.add(1, 2); end",
        "  def test_other; end",
        "end",
      ],
    },
    subject: "lib/calc.rb#Calc.add",
    command: { cwd: ".", command: "ruby -Ilib -Itest test/calc_test.rb -n /test_adds/" },
  },
  phpunit: {
    files: {
      "src/Calc.php": "<?php\nclass Calc {\n  public static function add($a, $b) {\n    return $a + $b;\n  }\n}\n",
      "tests/CalcTest.php": [
        "<?php",
        "require_once __DIR__ . '/../src/Calc.php';",
        "class CalcTest extends PHPUnit\\Framework\\TestCase {",
        "  public function testAdds() { Calc::add(1, 2); }",
        "  /** @test */",
        "  public function sums() { Calc::add(1, 2); }",
        "  public function testAddsNothing() {}",
        "}",
      ],
    },
    subject: "src/Calc.php#Calc.add",
    command: { cwd: ".", command: String.raw`phpunit --filter '/::(testAdds|sums)\b/' tests/CalcTest.php` },
  },
  dotnet: {
    files: {
      "Zoo/Zoo.csproj": "<Project/>",
      "Zoo/Feed.cs": "namespace Zoo;\npublic class Feed { public static int Add(int a, int b) => a + b; }\n",
      "Zoo.Tests/Zoo.Tests.csproj":
        '<Project><ItemGroup><ProjectReference Include="../Zoo/Zoo.csproj"/></ItemGroup></Project>',
      "Zoo.Tests/FeedTests.cs": [
        "namespace Zoo.Tests;",
        "public class FeedTests {",
        "  [Theory]",
        "  [InlineData(1)]",
        "  public void Adds(int a) { Feed.Add(a, 2); }",
        "  [Fact] public void Other() {}",
        "}",
      ],
    },
    subject: "Feed.Add",
    command: {
      cwd: ".",
      command: "dotnet test Zoo.Tests/Zoo.Tests.csproj --filter 'FullyQualifiedName~FeedTests.Adds'",
    },
  },
};
