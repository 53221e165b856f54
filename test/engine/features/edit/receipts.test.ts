import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { ReceiptStore } from "../../../../src/engine/features/edit/receipts.ts";
import { editorIn, filesIn } from "../../../support/edits.ts";
import { engineIn } from "../../../support/engine.ts";
import { PACKAGE_ROOT, scratch, writeFiles } from "../../../support/project.ts";

// Every later release must pass these tests with the fixture unchanged.
test("format 1: a journal is recovered, and a receipt replays and rolls back", async () => {
  const root = writeFiles(scratch(), {
    "notes.txt": "\uFEFFone\r\n2\r\n3\r\n",
    "a.txt": "new a\n",
    "deep/b.txt": "old b\n",
    "deep/.pi-tracedecay-0e9cdc8b17f39516.tmp": "new b\n",
  });
  cpSync(join(PACKAGE_ROOT, "test/fixtures/receipts-v1"), new ReceiptStore(root).folder, { recursive: true });
  const { tool } = editorIn(engineIn(root));

  const { data } = await tool("str_replace", {
    path: "notes.txt",
    old_str: "two",
    new_str: "2\n3",
    idempotency_key: "first",
    expected_state: "sha256:4456caf32370d3a464e615aa0ab00cd8897965736c9f026eec73bb8ee1ae68f3",
  });
  expect(data).toMatchObject({ replayed: true, effect: { effect_id: "edit-5d8154f63f175b25" } });
  await tool("source_edit_rollback", data.rollback);
  expect((await tool("source_edit_reconcile", { idempotency_key: "second" })).data.outcome).toBe("rolled_back");
  expect(filesIn(root)).toEqual({
    "notes.txt": "\xef\xbb\xbfone\r\ntwo\r\n",
    "a.txt": "old a\n",
    "deep/b.txt": "old b\n",
  });
});

test("format 1: a project's folder is named after its root", () => {
  expect(basename(new ReceiptStore("/project").folder)).toBe("ea0135bca5e3bd815f5b7b8f8c83d86f");
});
