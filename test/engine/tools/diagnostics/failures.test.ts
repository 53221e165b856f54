import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFailures } from "../../../../src/engine/features/failures/read-failures.ts";
import { PACKAGE_ROOT, writeFiles } from "../../../support/project.ts";
import { RUNNERS } from "../review/runners.ts";
import { ids, toolsOn } from "../shop.ts";

/** What the real programs printed. The runners ran the projects of runners.ts, with `add` made to throw. */
const logOf = (program) =>
  readFileSync(join(PACKAGE_ROOT, "test/fixtures/failures", `${program.replace(":", "-")}.txt`), "utf8");
const brief = ({ severity, places: [{ path, line }], message }) => `${severity} ${path}:${line} ${message}`;

test.each([
  ["vitest", "math > adds (it's $5 `x`)", "TypeError: no sum"],
  ["jest", "math › adds (it's $5 `x`)", "TypeError: no sum"],
  ["mocha", "math", "TypeError: no sum"],
  ["node:test", "adds (it's $5 `x`)", "TypeError [Error]: no sum"],
  ["pytest", "TestSum.test_prepared", "ValueError: no sum"],
  ["go", "TestAdds", "panic: no sum [recovered, repanicked]"],
  ["cargo", "checks::adds", "panic: no sum"],
  ["maven", "zoo.FeedTest$Twice.addsTwice", "java.lang.IllegalStateException: no sum"],
  ["rspec", "Calc adds", "RuntimeError: no sum"],
  ["minitest", "CalcTest#test_adds", "RuntimeError: no sum"],
])("a failure in %s leads to the function that threw, also in a CI log", async (runner, test, message) => {
  const { files, subject } = RUNNERS[runner];
  const tool = toolsOn(files);
  const { data } = await tool("diagnose", { cargo_output: logOf(runner) });
  expect(data.diagnostics[0]).toMatchObject({ test, message, symbol: { id: subject }, changed: false });
  expect(data.diagnostics[0].frames[0].id).not.toBe(subject);
  for (const prefix of ["2026-01-02T03:04:05.6789012Z ", "test\tRun tests\t2026-01-02T03:04:05.67Z ", "[03:04:05] "]) {
    const decorated = logOf(runner).replace(/^(.*)\n/gm, (_, line) => `${prefix}\x1b[31m${line}\x1b[0m\r\n`);
    expect(readFailures(decorated)).toEqual(readFailures(logOf(runner)));
  }
});

test.each([
  ["gradle", 2, "error FeedTest.java:8 java.lang.IllegalStateException"],
  ["maven", 2, "error zoo/Feed.java:4 java.lang.IllegalStateException: no sum"],
  ["phpunit", 2, "error /builds/app/CalcTest.php:5 Failed asserting that 2 is identical to 1."],
  ["pytest-short", 1, "error test_a.py:2 assert 1 == 2"],
  ["javac", 1, "error A.java:1 cannot find symbol: variable x"],
  ["eslint", 3, "error /builds/app/a.js:3 Unexpected 'debugger' statement no-debugger"],
  ["biome", 3, "error a.js:3 lint/suspicious/noDebugger: This is an unexpected use of the debugger statement."],
  ["ruff", 2, "error a.py:1 F401 [*] `os` imported but unused"],
  ["mypy", 1, 'error a.py:3 Incompatible return value type (got "int", expected "str") [return-value]'],
  ["pytest-line", 2, "error /builds/app/tests/test_calc.py:5 assert 1 == 2"],
  ["googletest", 3, 'error unknown file:0 C++ exception with description "no gas" thrown in the test body.'],
  ["exunit", 2, "error test/calc_test.exs:7 Assertion with == failed left:  2 right: 3"],
  ["jest-console", 1, "error math.js:2 TypeError: no sum"],
  ["cargo-json", 1, "error src/main.rs:2 E0308: mismatched types"],
  ["eslint-json", 2, "error /builds/app/a.js:2 no-debugger: Unexpected 'debugger' statement."],
  ["jest-json", 1, "error /builds/app/math.js:2 TypeError: no sum"],
  ["mocha-json", 1, "error math.js:2 TypeError: no sum"],
  ["rspec-json", 1, "error /builds/app/spec/calc_spec.rb:3 no sum"],
  ["ruff-json", 2, "error /builds/app/a.py:1 F401: `os` imported but unused"],
  ["mypy-json", 1, 'error a.py:3 return-value: Incompatible return value type (got "int", expected "str")'],
])("%s reports %i failures", (program, count, last) => {
  const failures = readFailures(logOf(program));
  expect([failures.length, brief(failures.at(-1))]).toEqual([count, last]);
});

test.each([
  [
    "[ERROR] /ci/Feed.java:[4,17] cannot find symbol\n[ERROR]   symbol:   variable n",
    "error /ci/Feed.java:4 cannot find symbol: variable n",
  ],
  ["e: file:///ci/Feed.kt:4:17 Unresolved reference 'n'.", "error file:///ci/Feed.kt:4 Unresolved reference 'n'."],
  ["Feed.cs(4,17): error CS0103: No such name", "error Feed.cs:4 CS0103: No such name"],
  [
    "  Failed Zoo.FeedTests.Adds [3 ms]\n  Error Message:\n   Assert.Equal() Failure\n  Stack Trace:\n     at Zoo.Feed.Add(Int32 a) in C:\\zoo\\Feed.cs:line 7",
    "error C:\\zoo\\Feed.cs:7 Error Message: Assert.Equal() Failure",
  ],
  [
    "  ● adds\n\n    expect(received).toBe(expected)\n\n    Expected: 3\n    Received: 4\n\n      at Object.toBe (a.test.js:4:5)",
    "error a.test.js:4 expect(received).toBe(expected) Expected: 3 Received: 4",
  ],
  [
    "--- FAIL: TestA (0.00s)\n    a_test.go:9: \n        \tError Trace:\t/x/a_test.go:9\n        \tError:      \tNot equal: ",
    "error a_test.go:9 Not equal:",
  ],
  ["a.py:1:8: F401 [*] `os` imported but unused", "error a.py:1 F401 [*] `os` imported but unused"],
])("%j is read", (output, wanted) => expect(readFailures(output).map(brief)).toEqual([wanted]));

test("marks the frames that the current change touched", async () => {
  const { files } = RUNNERS.go;
  const tool = toolsOn(files);
  writeFiles(tool.root, { "calc/calc.go": files["calc/calc.go"].replace("return a + b", 'panic("no sum")') });
  const { text } = await tool("diagnose", { cargo_output: logOf("go") });
  expect(text).toContain("calc/calc.go#Add (function, L2-4) [changed]");
  expect(text).toContain("reached from calc/calc_test.go#TestAdds at L3\n");
});

test("a summary alone is enough, a library's frame is never the project's, and an unclear path is called so", async () => {
  const tool = toolsOn({
    ...RUNNERS.maven.files,
    ...RUNNERS.pytest.files,
    "own/ArrayList.java": "package own;\nclass ArrayList {}\n",
    "a/x.go": "package a\n",
    "b/x.go": "package b\n",
  });
  const cargo_output = [
    "[ERROR]   FeedTest.adds:4 » IllegalState no sum",
    "FAILED tests/test_calc.py::test_other - assert 1 == 2",
    "java.lang.Error\n\tat java.base/java.util.ArrayList.forEach(ArrayList.java:2)",
    "x.go:1: wrong",
  ].join("\n");
  const { data, text } = await tool("diagnose", { cargo_output });
  expect(ids(data.diagnostics)).toEqual([
    "core/src/test/java/zoo/FeedTest.java#FeedTest.adds",
    "tests/test_calc.py#test_other",
    undefined,
    undefined,
  ]);
  expect(text).toContain("the path may mean a/x.go, b/x.go");
});

const PYTEST_LONG = logOf("pytest-long").split("\n");
test.each([
  ["long, from the source on", PYTEST_LONG.slice(4, 17), "ValueError: no sum calc.py:2,tests/test_calc.py:3"],
  ["long, from the message on", PYTEST_LONG.slice(14, 17), "ValueError: no sum calc.py:2"],
  ["long, the last frame alone", PYTEST_LONG.slice(16, 17), "ValueError calc.py:2"],
  ["long, cut before the message", PYTEST_LONG.slice(2, 8), "Traceback tests/test_calc.py:3"],
  [
    "short",
    ["t.py:3: in test_adds", "    add(1, 2)", "calc.py:2: in add", "    raise Full", "E   calc.Full"],
    "calc.Full calc.py:2,t.py:3",
  ],
  ["line", ["/ci/t.py:5: assert 1 == 2", "/ci/t.py:9: DeprecationWarning: old"], "assert 1 == 2 /ci/t.py:5"],
  ["none", ["ERROR tests/test_a.py - ImportError: no b"], "ImportError: no b tests/test_a.py:0"],
])("an excerpt of pytest's traceback is read: %s", (_, lines, wanted) => {
  const told = ({ message, places }) => `${message} ${places.map(({ path, line }) => `${path}:${line}`)}`;
  expect(readFailures(lines.join("\n")).map(told)).toEqual([wanted]);
});

const GO_TESTS = [
  ["TestChatty", "=== RUN   TestChatty"],
  ["TestCount", "=== RUN   TestCount"],
  ["TestCount", "    oven_test.go:3: count is off"],
  ["TestChatty", "=== CONT  TestChatty"],
  ["TestChatty", "    oven_test.go:2: all is well"],
  ["TestChatty", "--- PASS: TestChatty (0.00s)"],
  ["TestCount", "--- FAIL: TestCount (0.00s)"],
  [undefined, "FAIL\texample.test/kiln/b\t0.01s"],
];
const asEvent = ([Test, line]) =>
  JSON.stringify({ Action: "output", Package: "example.test/kiln/b", Test, Output: `${line}\n` });

test.each([
  ["-v", GO_TESTS.map(([, line]) => line)],
  ["-json", GO_TESTS.map(asEvent)],
])("go test %s reports the failing test alone, in its own package", async (_, lines) => {
  const source = "package x\nfunc TestChatty() {}\nfunc TestCount() {}\n";
  const tool = toolsOn({ "a/oven_test.go": source, "b/oven_test.go": source });
  const { data } = await tool("diagnose", { cargo_output: lines.join("\n") });
  expect(data.diagnostics).toMatchObject([{ test: "TestCount", symbol: { id: "b/oven_test.go#TestCount" } }]);
});

test.each([
  ["a skipped test's reason", "--- SKIP: TestA (0.00s)\n    a_test.go:3: no database", 0],
  ["a wanted panic", "thread 'a::b' panicked at src/a.rs:2:5:\nboom\ntest a::b - should panic ... ok", 0],
  ["a crash after a pass", "=== RUN   TestA\n--- PASS: TestA (0.00s)\npanic: boom\n\nmain.f()\n\t/x/m.go:4", 1],
  ["a test that passes once of twice", "=== RUN TestA\n    a_test.go:3: no\n--- FAIL: TestA\n--- PASS: TestA", 1],
  ["a report that was cut off", logOf("eslint-json").slice(0, 340), 1],
  ["brackets without end", `[{"a":${"[".repeat(100_000)}`, 0],
])("%s counts as it should", (_, output, count) => expect(readFailures(output)).toHaveLength(count));

const WRONG = "src/index.ts(1,1): error TS2322: Wrong.";
const workspace = toolsOn({
  "src/index.ts": "export function atRoot() {}\n",
  "apps/shelf/package.json": '{"name":"@k/shelf"}',
  "apps/shelf/src/index.ts": "export function restock() {}\n",
  "apps/till/package.json": '{"name":"@k/till"}',
  "apps/till/src/index.ts": "export function ringUp() {}\n",
});

test.each([
  `apps/till check: ${WRONG}`,
  `.../till check:types: ${WRONG}`,
  `@k/till:verify: ${WRONG}`,
  `@k/till: ${WRONG}`,
  `[@k/till]: ${WRONG}`,
  `> @k/shelf@1.0.0 check\n> tsc\n> @k/till@1.0.0 check\n> tsc\n${WRONG}`,
  `make[1]: Entering directory '/ci/apps/till'\n${WRONG}`,
  "@k/till:test: Error: no\n@k/shelf:test: fine\n@k/till:test:     at ringUp (src/index.ts:1:1)",
])("a workspace's log tells the package: %j", async (cargo_output) => {
  expect(ids((await workspace("diagnose", { cargo_output })).data.diagnostics)).toEqual([
    "apps/till/src/index.ts#ringUp",
  ]);
});
