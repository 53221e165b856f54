import { cpSync, linkSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test as anywhere, expect, onTestFinished } from "vitest";
import { Scanner } from "../../../../src/engine/index/scan/scanner.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

const test = anywhere.runIf(process.platform === "linux");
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

test("a change without an event is found in the background, and ends the watching", async () => {
  const root = writeFiles(scratch(), { "a.ts": "" });
  // A write through another name of the file tells no watcher of this folder.
  const otherName = join(scratch(), "a.ts");
  const scanner = await watching(root);
  linkSync(join(root, "a.ts"), otherName);
  const bytes = () => scanner.scan([]).files.get("a.ts").bytes;
  writeFileSync(otherName, "12");
  await expect.poll(bytes, SLOWLY).toBe(2);
  await expect.poll(() => scanner.isWatching, SLOWLY).toBe(false);
});

test("a file that has another name is not left to the watcher", () => {
  const root = writeFiles(scratch(), { "a.ts": "" });
  linkSync(join(root, "a.ts"), join(scratch(), "a.ts"));
  const scanner = new Scanner(root, true, 0);
  scanner.scan([]);
  expect(scanner.isWatching).toBe(false);
});

test("a folder that was replaced by a copy is watched anew", async () => {
  const root = writeFiles(scratch(), { "src/deep/a.ts": "" });
  const scanner = await watching(root);
  const copy = join(scratch(), "src");
  cpSync(join(root, "src"), copy, { recursive: true });
  rmSync(join(root, "src"), { recursive: true });
  renameSync(copy, join(root, "src"));
  for (const _ of ["sees the copy", "follows the start of its watches"]) {
    await sleep(100);
    scanner.expire();
    scanner.scan([]);
  }
  writeFiles(root, { "src/deep/a.ts": "123" });
  await sleep(1100);
  expect(scanner.scan([]).files.get("src/deep/a.ts").bytes).toBe(3);
});
