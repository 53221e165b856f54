import { linkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Scanner } from "../../../../src/engine/index/scan/scanner.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

const SLOWLY = { timeout: 20_000, interval: 100 };

/** A scanner that watches however small the project, with a scan that only the watcher vouches for. */
async function watching(root) {
  const scanner = new Scanner(root, true, 0);
  onTestFinished(() => scanner.close());
  scanner.scan([]);
  await expect.poll(() => scanner.isWatching, SLOWLY).toBe(true);
  await sleep(100);
  scanner.expire();
  const first = scanner.scan([]);
  await sleep(1100);
  expect(scanner.scan([])).toBe(first);
  return scanner;
}

test("a quiet watcher saves the scan, and an event asks for one", async () => {
  const root = writeFiles(scratch(), { "src/a.ts": "" });
  const scanner = await watching(root);
  writeFiles(root, { "src/deep/er/b.ts": "" });
  await sleep(1000);
  expect(scanner.scan([]).listing.allPaths).toEqual(["src/a.ts", "src/deep/er/b.ts"]);
});

test("a change without an event is seen when asked for, and otherwise ends the trust in the watcher", async () => {
  const root = writeFiles(scratch(), { "a.ts": "" });
  // A write through another name of the file tells no watcher of this folder.
  const otherName = join(scratch(), "a.ts");
  linkSync(join(root, "a.ts"), otherName);
  const scanner = await watching(root);
  const bytes = () => scanner.scan([]).files.get("a.ts").bytes;
  writeFileSync(otherName, "1");
  await sleep(100);
  scanner.expire();
  expect(bytes()).toBe(1);

  writeFileSync(otherName, "12");
  await expect.poll(bytes, SLOWLY).toBe(2);
  await expect.poll(() => scanner.isWatching, SLOWLY).toBe(false);
});
