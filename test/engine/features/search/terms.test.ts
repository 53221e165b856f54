import { expect, test } from "vitest";
import { passagesOf } from "../../../../src/engine/index/text/passages.ts";
import { termsOf, wordsOf } from "../../../../src/engine/index/text/terms.ts";
import { isTestFile } from "../../../../src/engine/languages/test-code.ts";

test.each([
  ["parseHTTPHeader", ["parse", "http", "header"]],
  ["MAX_RETRY_COUNT", ["max", "retry", "count"]],
  ["base64url", ["base", "64", "url"]],
  ["créerÉlément", ["creer", "element"]],
  ["cre\u0301er", ["creer"]],
  ["найтиПуть", ["найти", "путь"]],
  ["get寻路", ["get", "寻", "路", "寻路"]],
  ["SøgŁódźStraße", ["sog", "lodz", "strasse"]],
  ["__proto__", ["proto"]],
])("%s is split into its words", (identifier, words) => {
  expect(wordsOf(identifier)).toEqual(words);
});

test.each([
  ["retries", "retrying"],
  ["time_out", "timeout"],
  ["маршрута", "маршрутом"],
  ["사용자를", "사용자"],
])("%s and %s share a term", (one, other) => {
  expect(termsOf(one)).toContain(termsOf(other).at(-1));
});

test("a symbol's passage holds its comment and its own code, and not its members'", () => {
  const text = "// licence\n\n/** A box. */\nclass Box {\n  // Opens it.\n  open() { lid }\n}\ntail";
  const span = (id, from, to) => ({ id, name: id, start: text.indexOf(from), end: text.indexOf(to) + to.length });
  const symbols = [span("Box", "class", "}\n}"), span("open", "open()", "lid }")];
  const syntax = [{ commentStart: text.indexOf("/**") }, { commentStart: text.indexOf("// Opens") }];
  const passages = passagesOf("src/box.ts", text, symbols, syntax);
  const squeezed = (spans) =>
    spans
      .map(({ start, end }) => text.slice(start, end))
      .join(" ")
      .replace(/\s+/g, " ")
      .trim();
  expect(passages.map(({ name, comment, code }) => [name, squeezed([comment]), squeezed(code)])).toEqual([
    ["src/box", "", "// licence tail"],
    ["Box", "/** A box. */", "class Box { }"],
    ["open", "// Opens it.", "open() { lid }"],
  ]);
});

test.each(
  `src/a.test.ts a.spec.jsx __tests__/a.js test/parse.js pkg/test_a.py a_test.py app/tests.py a_test.go tests/api.rs
  src/test/java/ATest.java src/test/java/AIT.java ATests.kt ASpec.scala ASuite.scala spec/a_spec.rb test/a_test.rb
  a_unittest.cc tests/parser.cpp test_deploy.sh`.split(/\s+/),
)("%s is a test file", (path) => expect(isTestFile(path)).toBe(true));

test.each(
  `src/latest.ts src/contest.py src/Contest.java src/TypeSpec.java test/support/server.ts test/fixtures/a.js
  test/helpers.ts tests/conftest.py tests/common/mod.rs spec/spec_helper.rb tests/data.json`.split(/\s+/),
)("%s is no test file", (path) => expect(isTestFile(path)).toBe(false));
