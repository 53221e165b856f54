import { expect, test } from "vitest";
import { parseToolHelp } from "../../src/catalog/help-parser.ts";
import { printToolHelp } from "../../src/catalog/help-printer.ts";
import { readKnownTools, withKnownFacts } from "../../src/catalog/known.ts";
import { checkArguments } from "../../src/catalog/validate.ts";

const { tools } = readKnownTools();
const flag = { type: "boolean" };
const declared = (name, properties = {}, origin = "help") =>
  withKnownFacts(
    { name: `tracedecay_${name}`, description: "", parameters: { type: "object", properties }, read_only: false },
    origin,
  );

function throughHelp(name) {
  const known = tools.find((tool) => tool.name === `tracedecay_${name}`);
  return withKnownFacts(parseToolHelp(known.name, printToolHelp(known)));
}

test.each([
  ["a known reader", declared("search"), true],
  ["a reader of the 0.0.x releases", declared("outline"), true],
  ["a known writer", declared("str_replace"), false],
  ["a known tool of unknown effect", declared("test_results"), false],
  ["an unknown tool", declared("constructor"), false],
  ["a reader that has gained dry_run", declared("search", { dry_run: flag }), false],
  ["lcm_doctor as 0.0.68 has it", declared("lcm_doctor", { apply: flag }), false],
  ["memory_status as 0.0.68 has it", declared("memory_status", { project_path: { type: "string" } }), false],
  ["a reader that schemas.json calls a writer", declared("search", {}, "schemas"), false],
])("the read-only flag of %s", (_name, entry, readOnly) => expect(entry.read_only).toBe(readOnly));

test("the 17 everyday tools are readers with a short summary", () => {
  const everyday = tools.filter(({ policy }) => policy?.everyday);
  expect(everyday.filter(({ read_only, policy }) => read_only && policy.summary.length < 130)).toHaveLength(17);
});

test("nothing is added that the binary lacks", () => {
  expect(declared("callers").parameters.properties).toEqual({});
  expect(declared("callers").policy.cursor_argument).toBeUndefined();
  expect(declared("str_replace").policy.preview).toBeUndefined();
  expect(declared("callers", { meta: flag }).parameters.properties).toEqual({ meta: flag });
});

test("dry_run defaults differ by tool, and a stated default wins", () => {
  expect(throughHelp("str_replace").policy.preview).toEqual({ by_default: false });
  expect(throughHelp("move_symbol").policy.preview).toEqual({ by_default: true });
  const stated = declared("move_symbol", { dry_run: { ...flag, default: false } }, "schemas");
  expect(stated.policy.preview).toEqual({ by_default: false });
});

test("hidden nested keys come back, and their object stays open", () => {
  const { parameters, policy } = throughHelp("callers");
  const meta = { projection: "evidence", order: "relevance", cursor: "c", newer: 1 };
  expect(parameters.properties.meta.properties.cursor).toEqual({ type: ["string", "null"] });
  expect(policy.cursor_argument).toBe("meta.cursor");
  expect(checkArguments(parameters, { node_id: "n", meta }).meta).toEqual(meta);
  expect(() => checkArguments(parameters, { node_id: "n", newer: 1 })).toThrow("not a known key");
});

test("a union that help prints as a string takes its objects again", () => {
  const args = { fact_id: "f", source_label: { kind: "clear" } };
  expect(checkArguments(throughHelp("fact_store_update").parameters, args)).toEqual(args);
});
