import { expect, test } from "vitest";
import { usableEntries } from "../../src/catalog/usable.ts";

const withKey = (key, schema = {}) => ({ type: "object", properties: { [key]: schema } });

test("a missing or empty schema becomes an empty object, and a missing flag means mutating", () => {
  const completed = { description: "", parameters: { type: "object", properties: {} }, read_only: false };
  expect(usableEntries([{ name: "a" }, { name: "constructor", parameters: {}, read_only: "yes" }])).toEqual({
    tools: [
      { name: "a", ...completed },
      { name: "constructor", ...completed },
    ],
    skipped: [],
  });
});

test.each([
  [{ name: "good" }, /same name/],
  [{ name: "x".repeat(70) }, /at most 64/],
  [{ name: "two words" }, /at most 64/],
  [{ name: "bad", parameters: withKey("$x") }, /parameter name "\$x"/],
  [{ name: "bad", parameters: withKey("a", withKey("b c")) }, /parameter name "b c"/],
  [{ name: "bad", parameters: withKey("a", { type: "text" }) }, /unknown type "text"/],
  [{ name: "bad", parameters: withKey("a", { $ref: "#/$defs/Gone" }) }, /leads to nothing/],
  [{ name: "bad", parameters: withKey("a", { $ref: "other.json" }) }, /leads to nothing/],
  [{ name: "bad", parameters: { type: "array" } }, /not described as an object/],
  [null, /needs a name/],
])("%j is named and skipped, and the rest stay", (entry, reason) => {
  const { tools, skipped } = usableEntries([{ name: "good" }, entry, { name: "later" }]);
  expect(tools.map(({ name }) => name)).toEqual(["good", "later"]);
  expect(skipped).toEqual([{ name: entry?.name ?? "entry 2", reason: expect.stringMatching(reason) }]);
});
