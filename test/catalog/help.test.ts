import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseToolHelp } from "../../src/catalog/help-parser.ts";
import { printToolHelp, printToolList } from "../../src/catalog/help-printer.ts";
import { parseToolList } from "../../src/catalog/list-parser.ts";

const FOOTER = "Reserved flags: --args <json|-|@file|file>\n  --dry-run checks,\n  --project <path>, -h/--help.";
const ROWS = `[always-loaded]\n  search   Find…\n\n[git & history]\n  ${"x".repeat(40)}  Long\n  bare\n`;
const NAMES = ["tracedecay_search", `tracedecay_${"x".repeat(40)}`, "tracedecay_bare"];
const help = (rows) =>
  `tracedecay tool t\n\nDoes it.\n\nUsage: tracedecay tool t [--json]\n\nParameters:\n${rows}\n\n${FOOTER}\n`;

describe("the list", () => {
  test.each([
    ["V2", `Available tools (3; TraceDecay 1.0.0+ab.dirty), run it\nadvice\n\n${ROWS}\n${FOOTER}`, "1.0.0+ab.dirty"],
    ["later 0.0.x", `Available tools (3; TraceDecay 0.0.68) — run it\n\n${ROWS}\n${FOOTER}`, "0.0.68"],
    ["early 0.0.x", `Available tools (run \`tracedecay tool <name> --help\` for parameters):\n\n${ROWS}`, undefined],
  ])("%s, with either line end", (_layout, output, version) => {
    expect(parseToolList(output)).toEqual({ version, names: NAMES });
    expect(parseToolList(output.replaceAll("\n", "\r\n"))).toEqual({ version, names: NAMES });
  });

  test.each([
    ["hello", 'no "Available tools" header'],
    [`Available tools (4; TraceDecay 1), run\n${ROWS}`, "counts 4 tools, but it lists 3"],
    ["Available tools (run it):\n", "lists no tools"],
  ])("%j is refused", (output, message) => expect(() => parseToolList(output)).toThrow(message));
});

describe("a tool's help", () => {
  test.each([
    ["integer  optional  ", { type: "integer" }],
    ["integer  optional  Most rows (default: 10)", { type: "integer", description: "Most rows (default: 10)" }],
    ['string   optional  one of: "a" | "b"', { type: "string", enum: ["a", "b"] }],
    [
      "string   optional  Mode (fast)\n\nMore. (one of: a | b)",
      { type: "string", description: "Mode (fast)\n\nMore.", enum: ["a", "b"] },
    ],
    ["string   optional  Kind (one of: a, b or c)", { type: "string", description: "Kind (one of: a, b or c)" }],
    ["string   optional  must be: x", { type: "string", enum: ["x"] }],
    [
      "object   optional  one of: kind=set | kind=clear",
      { type: "object", description: "one of: kind=set | kind=clear" },
    ],
    ["object   optional  object, pass JSON via --args", { type: "object" }],
    ["array    optional  array of arrays — pass JSON via --args", { type: "array", items: { type: "array" } }],
    ["array    optional  Ids", { type: "array", description: "Ids" }],
  ])("the row %j", (row, wanted) => {
    expect(parseToolHelp("tracedecay_t", help(`  --max-rows ${row}`)).parameters.properties).toEqual({
      max_rows: wanted,
    });
  });

  test("the example shows nested keys, and gives away a string that is none", () => {
    const rows = [
      "  --rows  array    optional  array of objects, pass JSON via --args",
      "  --value string   required  ",
      "\nExample (whole MCP arguments object via stdin):\n  tracedecay tool t --args - <<'JSON'",
      '  {"rows":[{"id":10}],"value":10}\n  JSON',
    ];
    expect(parseToolHelp("tracedecay_t", help(rows.join("\n"))).parameters.properties).toEqual({
      rows: { type: "array", items: { type: "object" }, examples: [[{ id: 10 }]] },
      value: {},
    });
  });

  test("the early layout, with CRLF", () => {
    const output =
      "tracedecay tool t\r\n\r\nDoes it.\r\n\r\nParameters:\r\n  --node-id  string   required  The id\r\n\r\n" +
      "Reserved flags: --json, --project <path>, --args <json|@file>, -h/--help\r\n";
    expect(parseToolHelp("tracedecay_t", output)).toEqual({
      name: "tracedecay_t",
      description: "Does it.",
      read_only: false,
      parameters: {
        type: "object",
        properties: { node_id: { type: "string", description: "The id" } },
        required: ["node_id"],
        additionalProperties: false,
      },
    });
  });

  test.each([
    ["another tool's help", help("  --a string optional").replace("tool t\n", "tool u\n"), "title"],
    ["no table", "tracedecay tool t\n\nDoes it.\n", "neither"],
    ["a cut table", help("  --a string optional").split("Reserved")[0], "ends before"],
    ["a new type", help("  --a string optional\n  --b uuid optional"), "unknown type"],
  ])("%s is refused", (_name, output, message) => expect(() => parseToolHelp("tracedecay_t", output)).toThrow(message));
});

describe("help text → schema round-trips what help can carry", () => {
  const key = fc.oneof(fc.stringMatching(/^[a-z][a-z0-9_]{0,35}$/), fc.constantFrom("constructor", "type", "required"));
  const words = ["word", "(default: 10)", "寻路", "a | b", "one of:", "--flag", "Usage:", "(", ")", "\n", "\n\n", "—"];
  const prose = fc
    .array(fc.constantFrom(...words), { maxLength: 8 })
    .map((parts) => ["Text", ...parts, "end"].join(" "));
  const scalar = fc.constantFrom("string", "integer", "number", "boolean");
  const keys = fc.uniqueArray(key, { minLength: 1, maxLength: 4 });
  const shape = fc.oneof(
    fc.constantFrom("array", "object").map((type) => ({ type })),
    scalar.map((type) => ({ type })),
    keys.map((values) => ({ type: "string", enum: values })),
    fc.oneof(scalar, fc.constantFrom("array", "object")).map((type) => ({ type: "array", items: { type } })),
    keys.map((required) => ({
      type: "object",
      required,
      properties: Object.fromEntries(required.map((name) => [name, {}])),
    })),
  );
  const row = fc.record({ key, shape, required: fc.boolean(), description: fc.option(prose, { nil: undefined }) });
  const entry = fc
    .tuple(
      fc.constantFrom("tracedecay_", "mindplace_"),
      key,
      prose,
      fc.uniqueArray(row, { selector: (item) => item.key }),
    )
    .map(([prefix, name, description, rows]) => {
      const required = rows.flatMap((item) => (item.required ? item.key : [])).sort();
      const properties = Object.fromEntries(
        rows.map((item) => [item.key, { ...item.shape, description: item.description }]),
      );
      const parameters = {
        type: "object",
        properties,
        additionalProperties: false,
        ...(required.length && { required }),
      };
      return { name: prefix + name, description, parameters, read_only: false };
    });

  test("for a tool", () => {
    const property = fc.property(entry, (given) => {
      const parsed = parseToolHelp(given.name, printToolHelp(given));
      for (const schema of Object.values(parsed.parameters.properties)) delete schema.examples;
      expect(parsed).toEqual(given);
    });
    fc.assert(property, { seed: 11, numRuns: 500 });
  });

  test("for the list", () => {
    const entries = fc.uniqueArray(entry, { minLength: 1, selector: (item) => item.name });
    const property = fc.property(entries, (given) => {
      const { version, names } = parseToolList(printToolList(given, "1.2.3+abc"));
      expect([version, names.sort()]).toEqual(["1.2.3+abc", given.map(({ name }) => name).sort()]);
    });
    fc.assert(property, { seed: 11, numRuns: 50 });
  });
});
