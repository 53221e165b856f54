import { expect, test } from "vitest";
import { git, writeFiles } from "../../../support/project.ts";
import { toolsOn } from "../shop.ts";

const TEST = 'it("runs", () => {});\n';
const tool = toolsOn({
  "jest/package.json": '{"jest":{"setupFilesAfterEnv":["<rootDir>/prime.js"]}}',
  "jest/prime.js": "global.n = 1;\n",
  "jest/gas.js": "exports.flow = () => 1;\n",
  "jest/__mocks__/gas.js": "exports.flow = () => 5;\n",
  "jest/__mocks__/axios.js": "exports.get = () => 5;\n",
  "jest/a.test.js": `jest.mock("./gas");\n${TEST}`,
  "jest/b.test.js": TEST,
  "jest/__snapshots__/b.test.js.snap": "",
  "vite/vite.config.ts": [
    "export default { test: {",
    '  // setupFiles: ["./main.ts"],',
    '  setupFiles: [\n    "./prime",\n  ],',
    '  coverage: { exclude: ["main.ts"] },',
    "} };",
  ],
  "vite/prime.ts": 'import { seed } from "./seed";\nseed();\n',
  "vite/seed.ts": "export function seed() {}\n",
  "vite/main.ts": "export const main = 1;\n",
  "vite/c.test.ts": TEST,
  "py/tests/data/limits.cfg": "",
  "py/tests/data/rates.csv": "",
  "py/other/limits.cfg": "",
  "py/tests/test_d.py": '# other/limits.cfg\ndef test_reads():\n    open(HERE / "data" / "limits.cfg")\n',
  "py/tests/test_e.py":
    'def test_packs():\n    run(["sh", "scripts/ship.sh"])\ndef test_starts():\n    run("python cli.py -v")\n',
  "py/scripts/ship.sh": "#!/bin/sh\nsh scripts/pack.sh\n",
  "py/scripts/pack.sh": "#!/bin/sh\necho packed\n",
  "py/cli.py": "from fees import fee\nfee()\n",
  "py/fees.py": "def fee(): pass\n",
  "py/quill/odd.py": "def is_odd(n): pass\n",
  "py/quill/tests.py":
    'from .odd import is_odd\ndef test_odd(value):\n    """No assert."""\n    return is_odd(value)\n',
  "py/quill/env.py": "from .tests import test_odd\n",
  "go/f_test.go": "package p\nfunc TestDraws() {}\n",
  "go/main_test.go": "package p\nfunc TestMain() {}\n",
  "go/testdata/TestDraws.golden": "",
  "web/page.go":
    'package w\n//go:embed "views/*.tmpl" all:static\nvar files embed.FS\nfunc Page() { files.Open(name) }\n',
  "web/m_test.go": "package w\nfunc TestPage() { Page() }\n",
  "web/views/home.tmpl": "",
  "web/views/notes.txt": "",
  "web/static/img/logo.svg": "",
  "yaml/.mocharc.yml": "require:\n  - tools/boot.js\n",
  "yaml/tools/boot.js": "",
  "yaml/n.test.js": TEST,
  "mocha/package.json": '{"scripts":{"test":"mocha -r ./warm.js","start":"node -r ./trace.js"}}',
  "mocha/.mocharc.json": '{"require":["./hooks.js"]}',
  "mocha/warm.js": "",
  "mocha/trace.js": "",
  "mocha/hooks.js": "",
  "mocha/h.test.js": TEST,
  "jest/jest.config.js": "",
  "jest/valve/index.js": "",
  "jest/valve/__mocks__/index.js": "",
  "jest/valve/i.test.js": `jest.mock("../valve");\n${TEST}`,
  "php/tests/bootstrap.php": "<?php",
  "php/tests/JTest.php": "<?php class JTest { function testRuns() {} }",
  "py/tests/data/quota": "",
  "py/tests/test_k.py": 'def test_talks():\n    say("the quota is up", "old@limits.cfg")\n',
  "node/test/utils/check.js": 'import { levy } from "../../levy.js";\nlevy();\n',
  "node/test/check.js": 'import { levy } from "../levy.js";\nlevy();\n',
  "node/levy.js": "export function levy() {}\n",
  "c/tally.h": "int tally(void);\n",
  "c/tally_test.c": '#include "tally.h"\nint main() { return tally(); }\n',
  "c/tests/sums.c": '#include "../tally.h"\nint main() { return tally(); }\n',
  "rb/spec/support/clock.rb": "def freeze; end\n",
  "rb/spec/g_spec.rb": "",
});

test.each([
  ["a mock", "jest/__mocks__/gas.js", "a.test.js"],
  ["a package's mock", "jest/__mocks__/axios.js", "a.test.js b.test.js i.test.js"],
  ["a set-up file in a manifest", "jest/prime.js", "a.test.js b.test.js i.test.js"],
  ["a snapshot", "jest/__snapshots__/b.test.js.snap", "b.test.js"],
  ["what a set-up file runs", "vite/seed.ts", "c.test.ts"],
  ["what settings only exclude", "vite/main.ts", ""],
  ["data by its name", "py/tests/data/limits.cfg", "test_d.py"],
  ["data by its folder", "py/tests/data/rates.csv", "test_d.py"],
  ["the namesake of data", "py/other/limits.cfg", ""],
  ["a script that a script runs", "py/scripts/pack.sh", "test_e.py"],
  ["a module of a program", "py/fees.py", "test_e.py"],
  ["what a library's tests.py uses", "py/quill/odd.py", ""],
  ["a recording named after a test", "go/testdata/TestDraws.golden", "f_test.go"],
  ["an embedded file", "web/views/home.tmpl", "m_test.go"],
  ["an embedded folder", "web/static/img/logo.svg", "m_test.go"],
  ["a file beside embedded ones", "web/views/notes.txt", ""],
  ["what Mocha's settings in YAML require", "yaml/tools/boot.js", "n.test.js"],
  ["TestMain", "go/main_test.go", "f_test.go main_test.go"],
  ["what a test script preloads", "mocha/warm.js", "h.test.js"],
  ["what another script preloads", "mocha/trace.js", ""],
  ["what Mocha's settings require", "mocha/hooks.js", "h.test.js"],
  ["a runner's settings", "jest/jest.config.js", "a.test.js b.test.js i.test.js"],
  ["the mock of a folder", "jest/valve/__mocks__/index.js", "i.test.js"],
  ["PHPUnit's bootstrap", "php/tests/bootstrap.php", "JTest.php"],
  ["data whose name is a word of a sentence", "py/tests/data/quota", "test_d.py"],
  ["what a script among the tests uses", "node/levy.js", "check.js"],
  ["a header", "c/tally.h", "sums.c tally_test.c"],
  ["a support file", "rb/spec/support/clock.rb", "g_spec.rb"],
])("%s, %s, leads to its tests", async (_, path, wanted) => {
  const { data } = await tool("affected", { files: [path] });
  const names = data.affected_tests.map((file) => file.replace(/.*\//, ""));
  expect(names.sort().join(" ")).toBe(wanted);
});

test("a review of data alone names the test that reads it", async () => {
  const tool = toolsOn({ "a.cfg": "1", "test_b.py": 'def test_reads(): open("a.cfg")\ndef test_rests(): pass\n' });
  writeFiles(tool.root, { "a.cfg": "2" });
  expect((await tool("diff_context", {})).text).toContain("python -m pytest test_b.py::test_reads\n");
});

test("a test that reaches a change only through an interface depends on it, and a guess stands for its file", async () => {
  const tool = toolsOn({
    "rule.ts": "export interface Rule { apply(): void }\n",
    "levy.ts": 'import type { Rule } from "./rule";\nexport class Levy implements Rule { apply() {} }\n',
    "a.test.ts": 'import type { Rule } from "./rule";\nit("applies", (rule: Rule) => rule.apply());\n',
    "levy.test.ts": 'it("one", () => {});\nit("two", () => {});\n',
  });
  const { data } = await tool("affected", { files: ["levy.ts"] });
  expect(data.affected_tests).toEqual(["a.test.ts"]);
  expect(data.ranked_tests.filter(({ file }) => file === "levy.test.ts")).toHaveLength(1);
});

test("names and history find the tests that no edge leads to, and order those that one does", async () => {
  const calls = "from app.berths import moor\ndef test_it(): moor()\n";
  const requests = "def test_it(client): pass\n";
  const tool = toolsOn({
    "app/berths.py": "def moor(): pass\n",
    "tests/test_api.py": calls,
    "tests/test_quay.py": calls,
    "tests/test_berth.py": requests,
    "tests/test_harbour.py": requests,
    "tests/test_tides.py": requests,
  });
  for (const [count, test] of ["quay", "harbour", "quay"].entries()) {
    const text = (test === "quay" ? calls : requests) + "#".repeat(count + 1);
    writeFiles(tool.root, { "app/berths.py": `def moor(): return ${count}\n`, [`tests/test_${test}.py`]: text });
    git(tool.root, "commit", "-am", "Change");
  }
  const { text, data } = await tool("affected", { files: ["app/berths.py"] });
  expect(data.affected_tests).toEqual(["tests/test_quay.py", "tests/test_api.py"]);
  expect(data.possible_tests).toEqual(["tests/test_berth.py", "tests/test_harbour.py"]);
  expect(text).toContain("tests/test_berth.py (named like berths.py)");
  expect(text).toContain("tests/test_harbour.py (has changed with berths.py)");
});

test("of two tests that are as near, the one that holds the words of the edit comes first", async () => {
  const calling = (word) => `from quay import moor\ndef test_it(): moor("${word}")\n`;
  const quay = (fee) => `def moor(kind):\n    if kind == "barge": return 1\n    if kind == "yacht": return ${fee}\n`;
  const tool = toolsOn({ "quay.py": quay(2), "test_a.py": calling("barge"), "test_b.py": calling("yacht") });
  writeFiles(tool.root, { "quay.py": quay(3) });
  expect((await tool("affected", { files: ["quay.py"] })).data.affected_tests).toEqual(["test_b.py", "test_a.py"]);
});

test("a long trail does not put a file's namesake behind other tests", async () => {
  const steps = Array.from({ length: 40 }, (_, at) => `def step${at + 1}(boat): step${at}(boat)\n`).join("");
  const tool = toolsOn({
    "berth.py": "class Berth:\n    def moor(self): pass\n",
    "steps.py": `def step0(boat): boat.moor()\n${steps}`,
    "test_berth.py": "from steps import step40\ndef test_it(): step40(1)\n",
    "test_other.py": "from steps import step0\ndef test_it(): step0(1)\n",
  });
  const { data } = await tool("affected", { files: ["berth.py"] });
  expect(data.ranked_tests.map(({ file }) => file)).toEqual(["test_berth.py", "test_other.py"]);
});
