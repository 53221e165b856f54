/** Keeps two processes from editing one project at once. */
import { DatabaseSync } from "node:sqlite";
import { Refusal } from "../../base/refusal.ts";

const WAIT_MS = 10_000;
const SQLITE_BUSY = 5;

/**
 * Runs `action` while no other process holds the lock. The lock is a transaction on an empty database, which the
 * system releases when its process dies. `action` must be synchronous, which keeps calls in one process apart too.
 */
export function withLock<Result>(path: string, action: () => Result, waitMs = WAIT_MS): Result {
  const database = new DatabaseSync(path, { timeout: waitMs });
  try {
    database.exec("BEGIN EXCLUSIVE");
    return action();
  } catch (error) {
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new Refusal(
      "unavailable",
      "edit_in_progress",
      "Another process is editing this project. Call again shortly.",
    );
  } finally {
    database.close();
  }
}
