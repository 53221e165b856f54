/** Starts an index from the committed state of another, which can be read even while somebody holds its lock. */
import { linkSync } from "node:fs";
import * as sqlite from "node:sqlite";
import type { Connection } from "./connection.ts";
import { removeIndexFile } from "./location.ts";

/** In one step, or each write to the source would start the copy over. */
const ALL_PAGES = 2 ** 30;

/** A copy for the source's own path takes its place, and whoever has the old file open moves on at their next call. */
export async function placeCopy(source: Connection, path: string): Promise<void> {
  const copy = `${path}.${process.pid}`;
  try {
    await sqlite.backup(source.db, copy, { rate: ALL_PAGES });
    if (source.path === path) source.discard();
    // Unlike a rename, this leaves alone an index that another process has made meanwhile.
    linkSync(copy, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    removeIndexFile(copy);
  }
}
