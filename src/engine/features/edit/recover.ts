/** Settles an edit whose process died. */
import { messageOf } from "../../base/message-of.ts";
import { Refusal } from "../../base/refusal.ts";
import { inverseOf, pathsOf, versionOf } from "./change.ts";
import { type Outcome, type Receipt, ReceiptStore } from "./receipts.ts";
import { remedyFor } from "./remedy.ts";
import { flushFoldersOf, removeStaged, writeChanges } from "./write-changes.ts";

export type Settled = Exclude<Outcome, "blocked">;

/** Settles an edit that a dead process left half done, or waits for a live one to end. Tells whether there was one, and never throws. */
export function recoverEdits(root: string): boolean {
  const store = new ReceiptStore(root);
  try {
    if (!store.hasJournal) return false;
    afterRecovery(store, () => {});
  } catch {
    // Queries must go on. The journal stays, so the next edit or reconcile meets the fault and reports it.
  }
  return true;
}

/** Runs `action` under the project's lock. A journal that is found with the lock held has lost its writer. */
export function afterRecovery<Result>(store: ReceiptStore, action: () => Result): Result {
  return store.locked(() => {
    const interrupted = store.readJournal();
    if (interrupted) settle(store, interrupted);
    return action();
  });
}

function settle(store: ReceiptStore, interrupted: Receipt): void {
  try {
    const outcome = outcomeOnDisk(store.root, interrupted);
    if (outcome === "blocked") removeStaged(store.root, interrupted.changes);
    else bringFilesTo(outcome, store.root, interrupted);
    store.file(interrupted, "journal", outcome);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const message = `An earlier edit, to ${interrupted.report.title}, cannot be settled (${messageOf(error)}), and no other can start. ${remedyFor(error)}, then repeat the call.`;
    throw new Refusal("execution_failed", "write_failed", message);
  }
}

export interface Unsettled {
  title: string;
  /** Unknown if the record cannot be read. */
  idempotency_key?: string;
  blocks_edits: boolean;
}

/** The edits that recovery could not settle by itself. */
export function unsettledEdits(root: string): Unsettled[] {
  const store = new ReceiptStore(root);
  const described =
    (blocks_edits: boolean) =>
    ({ report, idempotency_key }: Receipt) => ({ title: report.title, idempotency_key, blocks_edits });
  try {
    const journal = store.readJournal();
    return [...(journal ? [journal] : []).map(described(true)), ...store.blocked().map(described(false))];
  } catch (error) {
    return [{ title: messageOf(error).replace(/\.$/, ""), blocks_edits: store.hasJournal }];
  }
}

/** An interrupted edit stands if it reached every file, and is undone if not. */
export function outcomeOnDisk(root: string, { changes }: Receipt): Outcome {
  const versions = changes.map((change) => versionOf(root, change));
  if (versions.includes("other")) return "blocked";
  return versions.includes("before") ? "rolled_back" : "committed";
}

/** Files that hold later work are left alone. After an interruption this can simply run again. */
export function bringFilesTo(outcome: Settled, root: string, receipt: Receipt): void {
  const changes = outcome === "committed" ? receipt.changes : receipt.changes.map(inverseOf);
  removeStaged(root, changes);
  try {
    writeChanges(
      root,
      changes.filter((change) => versionOf(root, change) === "before"),
    );
  } finally {
    removeStaged(root, changes);
  }
  // Also for the renames that the interrupted process made.
  flushFoldersOf(root, changes);
}

export const filesWithLaterWork = (root: string, { changes }: Receipt): string[] =>
  pathsOf(changes.filter((change) => versionOf(root, change) === "other"));
