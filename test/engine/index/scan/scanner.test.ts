import { cpSync, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test as anywhere, expect, onTestFinished } from "vitest";
import { scanProject } from "../../../../src/engine/index/scan/scan.ts";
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

const sizesIn = ({ files }) => Object.fromEntries(files.values().map(({ path, bytes }) => [path, bytes]));

function swapForCopy(folder, files) {
  const copy = writeFiles(scratch(), files);
  renameSync(folder, join(scratch(), "old"));
  renameSync(copy, folder);
}

test.each([
  ["a write", true, (root) => writeFiles(root, { "src/a.ts": "1" })],
  ["a new file in a new folder", true, (root) => writeFiles(root, { "src/deep/c.ts": "12" })],
  ["a removal", true, (root) => rmSync(join(root, "src/a.ts"))],
  ["a new ignore rule", true, (root) => writeFiles(root, { ".gitignore": "src" })],
  ["a swapped folder", false, (root) => swapForCopy(join(root, "src"), { "a.ts": "123" })],
  [
    "a swapped folder above the root",
    false,
    (root) => swapForCopy(join(root, ".."), { "app/.gitignore": "", "app/src/a.ts": "123", "app/b.ts": "" }),
  ],
  [
    "a flood of events",
    false,
    (root) => {
      for (let count = 0; count < 1100; count++) mkdirSync(join(root, `${count}`));
    },
  ],
])("in a huge project, the scan right after %s equals a fresh one (partial: %s)", async (_, isPartial, change) => {
  const root = join(writeFiles(scratch(), { "app/.gitignore": "", "app/src/a.ts": "", "app/b.ts": "" }), "app");
  const scanner = new Scanner(root, true, 0, 0);
  onTestFinished(() => scanner.close());
  async function look() {
    scanner.expire();
    await scanner.catchUp();
    return scanner.scan([]);
  }
  await look();
  await sleep(60);
  const before = await look();
  change(root);
  const after = await look();
  expect(sizesIn(after)).toEqual(sizesIn(scanProject(root, [])));
  expect(after.files.get("b.ts") === before.files.get("b.ts")).toBe(isPartial);
});
