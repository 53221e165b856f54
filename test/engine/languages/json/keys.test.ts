import { expect, test } from "vitest";
import { language } from "../../../../src/engine/languages/json/index.ts";
import { linkFixture } from "../../../support/fixture.ts";

test("top-level keys are symbols that span their values", async () => {
  const text = '// note\n{ "a": 1, "b": { "inner": [2] }, "": 3, "c": [4], }';
  const { symbols, syntaxErrors } = await linkFixture({ "a.jsonc": text, "empty.json": "" });
  expect(symbols.map(({ start, end }) => text.slice(start, end))).toEqual([
    '"a": 1',
    '"b": { "inner": [2] }',
    '"c": [4]',
  ]);
  expect(syntaxErrors).toEqual([]);
});

test("a syntax error has its line", async () => {
  const { syntaxErrors } = await linkFixture({ "a.json": '{\n"a" 1}' });
  expect(syntaxErrors).toEqual(["a.json:2: Colon expected"]);
});

test("a limit on nesting is no syntax error", async () => {
  const { gaps, syntaxErrors } = (await language.loadExtractor())("a.json", "[".repeat(2000));
  expect([gaps, syntaxErrors]).toEqual([[{ line: 1, message: "Nested more than 1000 levels deep" }], []]);
});
