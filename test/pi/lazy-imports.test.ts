import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../support/project.ts";

test("every late import inside Pi waits its turn, since overlapping ones get half-loaded modules", () => {
  const files = globSync("src/**/*.ts", { cwd: PACKAGE_ROOT, exclude: ["src/engine/**"] });
  const bare = /(?<!typeof |loadInTurn\(\s*\(\) =>\s*)\bimport\("/;
  expect(files).toContain(join("src", "index.ts"));
  expect(files.filter((file) => bare.test(readFileSync(join(PACKAGE_ROOT, file), "utf8")))).toEqual([]);
});
