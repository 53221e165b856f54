import { describe, expect, test } from "vitest";
import { checkArguments, InvalidArguments } from "../../src/catalog/validate.ts";

const object = (properties, required = [], more = {}) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
  ...more,
});
const text = { type: "string" };
const nullable = { type: ["string", "null"] };
const either = { oneOf: [object({ id: text }, ["id"]), object({ name: text }, ["name"])] };
const edit = (byDefault) =>
  object({ dry_run: { type: "boolean", default: byDefault }, key: text }, [], {
    allOf: [
      JSON.parse('{ "if": { "properties": { "dry_run": { "const": false } } }, "then": { "required": ["key"] } }'),
    ],
  });

describe("accepted arguments", () => {
  test.each([
    ["no arguments at all", object({}), undefined, {}],
    ["no default is filled in", object({ limit: { type: "integer", default: 10 } }), {}, {}],
    ["an optional null is absent", object({ a: text, b: nullable }), { a: null, b: null }, {}],
    ["a required nullable stays", object({ a: nullable }, ["a"]), { a: null }, { a: null }],
    ["a required key of any type stays", object({ a: {} }, ["a"]), { a: null }, { a: null }],
    [
      "nulls at depth, through a reference and an array",
      object({ list: { type: "array", items: { $ref: "#/$defs/Row" } } }, [], {
        $defs: { Row: object({ kept: { anyOf: [text, { type: "null" }] }, dropped: text }, ["kept"]) },
      }),
      { list: [{ kept: null, dropped: null }] },
      { list: [{ kept: null }] },
    ],
    ["a null in free-form data", object({ data: { type: "object" } }), { data: { a: null } }, { data: { a: null } }],
    ["the unused side of a union as null", either, { id: "x", name: null }, { id: "x" }],
    ["an unknown format", object({ n: { type: "integer", format: "uint32" } }), { n: 1 }, { n: 1 }],
    ["a pattern for Rust", object({ a: { type: "string", pattern: "(?P<x>a)\\z" } }), { a: "a" }, { a: "a" }],
    ["a draft 7 tuple", object({ a: { type: "array", items: [text, text] } }), { a: ["x", "y"] }, { a: ["x", "y"] }],
    ["a key named like a built-in", object({ constructor: text, toString: text }), {}, {}],
    ["no dry_run where that means a preview", edit(true), {}, {}],
  ])("%s", (_name, schema, raw, wanted) => {
    const before = structuredClone(raw);
    expect(checkArguments(schema, raw)).toStrictEqual(wanted);
    expect(raw).toStrictEqual(before);
  });
});

describe("refused arguments", () => {
  test.each([
    [object({ n: { type: "integer" } }), { n: "5" }, '`n` must be of type integer, not "5".'],
    [object({ n: { type: "integer" } }), { n: 5.5 }, "`n` must be of type integer, not 5.5."],
    [object({ n: { type: "integer", minimum: 1 } }), { n: 0 }, "`n` must be >= 1."],
    [object({ a: text }, ["a"]), { a: null }, "`a` is required."],
    [object({ constructor: text }, ["constructor"]), {}, "`constructor` is required."],
    [object({ a: text, b: text }), { c: 1 }, "`c` is not a known key (valid keys: a, b)."],
    [object({ a: text }), JSON.parse('{ "__proto__": 1 }'), "`__proto__` is not a known key (valid keys: a)."],
    [
      object({ meta: object({ order: { enum: ["a", "b"] } }) }),
      { meta: { order: "c" } },
      '`meta.order` must be "a" or "b", not "c".',
    ],
    [object({ a: { oneOf: [{ const: "x" }, { const: "y" }] } }), { a: "z" }, '`a` must be exactly one of: "x"; "y".'],
    [object({ a: { type: "string", pattern: "^x$" } }), { a: "y" }, '`a` must match pattern "^x$".'],
    [either, {}, "The arguments must be exactly one of: an object with id; an object with name."],
    [edit(true), { dry_run: false }, "`key` is required when `dry_run` is false."],
    [edit(false), {}, "`key` is required when `dry_run` is false."],
    [object({}), [], "give one JSON object of named arguments."],
  ])("%#: %j with %j", (schema, raw, message) => {
    expect(() => checkArguments(schema, raw)).toThrow(new InvalidArguments(`Invalid arguments: ${message}`));
  });

  test("the message stays short for a huge wrong value", () => {
    const schema = object({ list: { type: "array", items: { type: "integer" } } });
    const list = Array(10_000).fill("x".repeat(1000));
    expect(() => checkArguments(schema, { list })).toThrow(/^.{1,800}More problems follow these\.$/);
  });
});
