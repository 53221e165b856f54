import { expect, test } from "vitest";
import { printable } from "../../src/pi/printable.ts";
import { declareEveryday } from "../../src/runtime/declaration.ts";

function toolsWith(count, hintOf) {
  return Array.from({ length: 17 }, (_, tool) => {
    const keys = Array.from({ length: count }, (_, index) => `option_${index}`);
    const properties = Object.fromEntries(keys.map((key) => [key, { type: "string", description: hintOf(tool, key) }]));
    const parameters = { type: "object", properties, required: ["option_0"], additionalProperties: false };
    const entry = { name: `tracedecay_t${tool}`, description: "Long. ".repeat(20), read_only: true, parameters };
    return { entry, backend: {} };
  });
}

test("prose that every tool repeats is declared once", () => {
  const shared = "Names a registered project to answer from, in place of the one that is active in this directory.";
  const declared = JSON.stringify([...declareEveryday(toolsWith(1, () => shared)).values()]);
  expect(declared.split(shared)).toHaveLength(2);
});

test.each([8, 60])(
  "tools with %i wordy parameters keep the budget, their required keys and an open schema",
  (count) => {
    const declared = [
      ...declareEveryday(toolsWith(count, (tool, key) => `${tool} ${key} ${"word ".repeat(80)}`)).values(),
    ];
    expect(JSON.stringify(declared).length).toBeLessThanOrEqual(5500);
    for (const { parameters } of declared) {
      expect(parameters.properties).toHaveProperty("option_0");
      expect(parameters).not.toHaveProperty("additionalProperties");
    }
  },
);

test("terminal controls and reordering marks are shown, not obeyed", () => {
  expect(printable("a\u001b[2Jb\r\nc\rd\u202Ee\t寻路")).toBe("a\\u001b[2Jb\nc\\u000dd\\u202ee  寻路");
});
