/** Applies an edit as a whole, under a journal. */
import { Refusal } from "../../base/refusal.ts";
import { contentsOf } from "./change.ts";
import type { FiledReceipt, Receipt, ReceiptStore } from "./receipts.ts";
import { afterRecovery, bringFilesTo } from "./recover.ts";
import { remedyFor } from "./remedy.ts";
import { writeChanges } from "./write-changes.ts";

/** Applies all of a receipt's changes or none. If its key has been used, writes nothing and returns that use. */
export function commit(store: ReceiptStore, receipt: Receipt): FiledReceipt | undefined {
  return afterRecovery(store, () => {
    const earlier = store.find(receipt.idempotency_key);
    if (earlier) return earlier;
    for (const change of receipt.changes) contentsOf(store.root, change);
    try {
      store.writeJournal(receipt);
      writeChanges(store.root, receipt.changes);
      store.file(receipt, "journal", "committed");
    } catch (error) {
      throw undo(store, receipt, error as Error);
    }
    return undefined;
  });
}

function undo(store: ReceiptStore, receipt: Receipt, cause: Error): Refusal {
  try {
    bringFilesTo("rolled_back", store.root, receipt);
  } catch {
    const key = JSON.stringify(receipt.idempotency_key);
    const advice = `${remedyFor(cause)}, then call tracedecay_source_edit_reconcile with idempotency_key ${key}.`;
    const message = `The edit failed and could not be undone, so it may be half done (${cause.message}). ${advice}`;
    return new Refusal("execution_failed", "effect_unknown", message);
  }
  try {
    if (store.hasJournal) store.file(receipt, "journal", "rolled_back");
  } catch {
    // A full disk has no room for the receipt either. The files are restored, and the next call files the journal.
  }
  if (cause instanceof Refusal) return cause;
  const advice = `${remedyFor(cause)}, then apply it again with a new idempotency_key.`;
  const message = `The edit failed and every file is as it was (${cause.message}). ${advice}`;
  return new Refusal("execution_failed", "write_failed", message);
}
