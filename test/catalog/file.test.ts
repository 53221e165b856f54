import { join } from "node:path";
import { expect, test } from "vitest";
import { readCatalog, readSchemasFile, writeCatalog } from "../../src/catalog/file.ts";
import { scratch, writeFiles } from "../support/project.ts";

const source = { kind: "help", program: "tracedecay" };
const entry = (name) => ({ name, description: "", parameters: { type: "object" }, read_only: false });
const fileWith = (text) => join(writeFiles(scratch(), { "a b.json": text }), "a b.json");

test("a catalog is written sorted, and read back", () => {
  const path = join(scratch(), "new/catalog.json");
  writeCatalog(path, { format: 1, source, tools: [entry("b"), entry("a")] });
  expect(readCatalog(path)).toEqual({ format: 1, source, tools: [entry("a"), entry("b")] });
});

test.each([
  ["{", /Cannot read .*a b\.json as JSON/],
  ["[]", /no `tools` list/],
  [JSON.stringify({ format: 2, source, tools: [] }), /its format is 2/],
  [JSON.stringify({ format: 1, tools: [] }), /`source` needs/],
  [JSON.stringify({ format: 1, source, tools: [entry("a"), { name: "b" }] }), /tool 2 needs/],
])("%s is no catalog", (text, message) => expect(() => readCatalog(fileWith(text))).toThrow(message));

test("schemas.json keeps its own flags and gains the policy, also when saved with a BOM", () => {
  const { tools, skipped } = readSchemasFile(fileWith(`\uFEFF${JSON.stringify([entry("tracedecay_search"), 5])}`));
  expect(tools).toMatchObject([{ name: "tracedecay_search", read_only: false, policy: { everyday: true } }]);
  expect(skipped).toMatchObject([{ name: "entry 2" }]);
  expect(() => readSchemasFile(fileWith("{}"))).toThrow("is not a list of tools");
});
