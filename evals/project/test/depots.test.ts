import assert from "node:assert";
import { test } from "node:test";
import { nearestDepot } from "../src/router.ts";

test("low postcodes are served from the north", () => assert.equal(nearestDepot("10115"), "north"));
