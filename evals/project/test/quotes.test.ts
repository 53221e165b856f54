import assert from "node:assert";
import { test } from "node:test";
import { quoteParcel } from "../src/parcels.ts";

test("a started kilogram counts in full", () => assert.equal(quoteParcel("a", 1001), "a: 610"));
