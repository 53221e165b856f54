/** A power cut keeps only what was flushed, so the order of renames and flushes decides what it can leave behind. */
import { basename, dirname, relative } from "node:path";
import { expect, test, vi } from "vitest";
import { changeOf } from "../../../../src/engine/features/edit/change.ts";
import { commit } from "../../../../src/engine/features/edit/commit.ts";
import { ReceiptStore } from "../../../../src/engine/features/edit/receipts.ts";
import { readSourceFile } from "../../../../src/engine/features/edit/source-file.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

const steps = vi.hoisted(() => []);
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const paths = new Map();
  return {
    ...fs,
    openSync(path, ...rest) {
      const descriptor = fs.openSync(path, ...rest);
      paths.set(descriptor, path);
      return descriptor;
    },
    fsyncSync(descriptor) {
      steps.push(["flush", paths.get(descriptor)]);
      fs.fsyncSync(descriptor);
    },
    renameSync(from, to) {
      steps.push(["rename into", dirname(to)]);
      fs.renameSync(from, to);
    },
  };
});

test.skipIf(process.platform === "win32")("the journal, the files and the receipt reach the disk in that order", () => {
  vi.stubEnv("PI_TRACEDECAY_HOME", scratch("home"));
  const root = writeFiles(scratch(), { "a/one.txt": "1", "b/two.txt": "2" });
  const changed = (path) => changeOf(readSourceFile(root, path), [{ start: 0, end: 1, text: "3" }]);
  const store = new ReceiptStore(root);
  commit(store, { idempotency_key: "key", changes: ["a/one.txt", "b/two.txt"].map(changed) });

  const nameOf = (folder) => (folder === store.folder ? "store" : basename(relative(root, folder)));
  expect(steps.map(([step, folder]) => `${step} ${nameOf(folder)}`).slice(-10)).toEqual([
    "rename into store",
    "flush store",
    "rename into a",
    "rename into b",
    "flush a",
    "flush b",
    "flush store",
    "rename into committed",
    "flush committed",
    "flush store",
  ]);
});
