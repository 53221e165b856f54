/** What an edit says when it cannot go on. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { changeOf, contentsOf } from "../../../../src/engine/features/edit/change.ts";
import { withLock } from "../../../../src/engine/features/edit/lock.ts";
import { ReceiptStore } from "../../../../src/engine/features/edit/receipts.ts";
import { remedyFor } from "../../../../src/engine/features/edit/remedy.ts";
import { readSourceFile } from "../../../../src/engine/features/edit/source-file.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

const refusal = (code) => expect.objectContaining({ code });

test("an edit that waits too long for another is refused, and the lock is free afterwards", () => {
  const store = new ReceiptStore(scratch());
  Object.assign(store, { folder: scratch() });
  withLock(join(store.folder, "lock.sqlite"), () => {
    expect(() => store.locked(() => "ran", 1)).toThrow(refusal("edit_in_progress"));
  });
  expect(store.locked(() => "ran", 1)).toBe("ran");
});

test("a change is not made from a damaged record, or to a file that has become a folder", () => {
  const root = writeFiles(scratch(), { "a.txt": "old", "b/c.txt": "" });
  const change = changeOf(readSourceFile(root, "a.txt"), [{ start: 0, end: 3, text: "new" }]);
  expect(() => contentsOf(root, { ...change, splices: [] })).toThrow(refusal("receipt_unreadable"));
  expect(() => contentsOf(root, { ...change, path: "b" })).toThrow(refusal("stale_state"));
});

test.each([
  [{ code: "EDQUOT" }, "free some space"],
  [{ errcode: 13 }, "free some space"],
  [{ code: "EROFS" }, "writable"],
  [{ code: "EIO" }, "Remove the cause"],
])("the remedy for %j", (error, words) => expect(remedyFor(error)).toContain(words));
