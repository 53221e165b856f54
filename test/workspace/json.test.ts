import { expect, test } from "vitest";
import { digestOf as receiptDigest } from "../../src/engine/features/edit/digest.ts";
import { digestOf } from "../../src/runtime/json.ts";

test("digests keep the values that stored records and receipts hold", () => {
  const value = { b: [{ z: 1, é: 2, Z: 3 }], a: null, 10: "x", 9: "y" };
  expect(digestOf(value)).toBe("c06a032eb91d14d1dd13173a");
  expect(receiptDigest(value)).toBe("sha256:c06a032eb91d14d1dd13173a4136e39631363e895b9d2c6055595c479e83a990");
});
