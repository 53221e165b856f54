import { Ajv } from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { providerSchema } from "../../src/catalog/provider-schema.ts";
import { checkArguments, InvalidArguments } from "../../src/catalog/validate.ts";

const text = { type: "string" };
const $defs = { Mode: { type: "string", enum: ["a", "b"] } };

test.each([
  ["a constant", { const: "x" }, false, { type: "string", enum: ["x"] }],
  ["an optional nullable union", { anyOf: [text, { type: "null" }] }, false, text],
  ["a required nullable union", { anyOf: [text, { type: "null" }] }, true, { type: ["string", "null"] }],
  [
    "an optional nullable enum",
    { type: ["string", "null"], enum: ["a", null], default: null },
    false,
    { ...text, enum: ["a"] },
  ],
  ["a reference", { $ref: "#/$defs/Mode", description: "How" }, false, { ...$defs.Mode, description: "How" }],
  [
    "documented variants",
    { oneOf: [{ const: "a", description: "First." }, { const: "b" }] },
    false,
    { ...$defs.Mode, description: "a: First." },
  ],
  ["a real union", { oneOf: [text, { type: "integer" }] }, false, { anyOf: [text, { type: "integer" }] }],
  ["an array with no items", { type: "array" }, false, { type: "array", items: {} }],
  [
    "a format and a pattern",
    { ...text, format: "uint32", pattern: "^(?P<a>x)" },
    false,
    { ...text, description: "Pattern: ^(?P<a>x)" },
  ],
  ["a true schema", true, false, {}],
])("%s", (_name, given, required, wanted) => {
  // The property is itself named like a keyword.
  const schema = { type: "object", properties: { const: given }, required: required ? ["const"] : [], $defs };
  expect(providerSchema(schema).properties).toStrictEqual({ const: wanted });
});

test("an empty schema becomes an empty object", () => {
  expect(providerSchema({})).toStrictEqual({ type: "object", properties: {} });
});

test("a root union becomes one object that states the rule", () => {
  const branch = (key) => ({ properties: { [key]: text, kind: { const: key } }, required: [key, "kind"] });
  const rule = "Give one of: id; name.";
  expect(providerSchema({ oneOf: [branch("id"), branch("name")] })).toStrictEqual({
    type: "object",
    description: rule,
    properties: {
      id: { ...text, description: rule },
      name: { ...text, description: rule },
      kind: { ...text, enum: ["id", "name"] },
    },
    required: ["kind"],
  });
});

test("recursive and multiplying references are inlined to a bounded size", () => {
  const level = (next) => ({ type: "object", properties: { left: { $ref: next }, right: { $ref: next } } });
  const levels = Array.from({ length: 40 }, (_, index) => [`L${index}`, level(`#/$defs/L${(index + 1) % 40}`)]);
  for (const schema of [level("#"), { ...level("#/$defs/L0"), $defs: Object.fromEntries(levels) }]) {
    const declared = JSON.stringify(providerSchema(schema));
    expect(declared).not.toContain("$ref");
    expect(declared).toContain('"left":{"type":"object","properties":{"left"');
    expect(declared.length).toBeLessThan(20_000);
  }
});

test("whatever the original accepts, the declared schema accepts", () => {
  const key = fc.constantFrom("a", "b");
  const { root } = fc.letrec((tie) => ({
    leaf: fc.constantFrom(
      text,
      { type: "null" },
      { type: ["integer", "null"] },
      { const: "a" },
      {},
      { $ref: "#/$defs/Mode" },
    ),
    object: fc.record(
      { properties: fc.dictionary(key, tie("any")), required: fc.uniqueArray(key), additionalProperties: fc.boolean() },
      { requiredKeys: ["properties"] },
    ),
    combined: fc
      .tuple(fc.constantFrom("oneOf", "anyOf", "allOf"), fc.array(tie("any"), { minLength: 1, maxLength: 2 }))
      .map(([keyword, parts]) => ({ [keyword]: parts })),
    any: fc.oneof({ maxDepth: 3 }, tie("leaf"), tie("object"), tie("combined")),
    closed: tie("object").map((schema) => ({ ...schema, additionalProperties: false })),
    root: fc.oneof(
      tie("object"),
      fc.record({ allOf: fc.tuple(tie("object"), tie("object")) }),
      fc.record({ oneOf: fc.tuple(tie("closed"), tie("closed")) }),
    ),
  }));
  const scalar = fc.constantFrom(null, "a", "z", 1);
  const values = fc.array(fc.dictionary(key, fc.oneof(scalar, fc.dictionary(key, scalar))), {
    minLength: 20,
    maxLength: 20,
  });
  const ajv = new Ajv({ strict: false });
  let accepted = 0;
  fc.assert(
    fc.property(root, values, (generated, samples) => {
      const schema = { ...generated, $defs };
      const declared = ajv.compile(providerSchema(schema));
      for (const args of samples.flatMap((sample) => acceptedBy(schema, sample))) {
        accepted++;
        expect(declared(args), JSON.stringify(args)).toBe(true);
      }
    }),
    { seed: 7, numRuns: 400 },
  );
  expect(accepted).toBeGreaterThan(1000);
});

function acceptedBy(schema, sample) {
  try {
    return [checkArguments(schema, sample)];
  } catch (error) {
    if (error instanceof InvalidArguments) return [];
    throw error;
  }
}
