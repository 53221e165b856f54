import { statSync, utimesSync } from "node:fs";
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { faultOf, StuckIndex } from "./faults.ts";
import { removeIndexFile } from "./location.ts";

export const IN_MEMORY = ":memory:";

const HEARTBEAT_MS = 1000;
/** How long to wait for a writer that shows no sign of life. */
const PATIENCE_MS = 10_000;
const RETRY_MS = 15;
/** SQLite's default. */
const CHECKPOINT_PAGES = 1000;
/** A call into SQLite costs more than a row does. */
const ROWS_PER_INSERT = [32, 4, 1];

const statOf = (path: string) => (path === IN_MEMORY ? undefined : statSync(path, { throwIfNoEntry: false }));

/** A SQLite database that other processes may use at the same time. Waiting for them never blocks the event loop. */
export class Connection {
  readonly path: string;
  readonly db: DatabaseSync;
  /** Whether the open transaction holds the write lock. */
  isWriting = false;
  /** Tells its file from one that takes the same path later. */
  readonly inode: number | undefined;
  readonly #statements = new Map<string, StatementSync>();
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(path: string, { readOnly = false } = {}) {
    this.path = path;
    this.db = new DatabaseSync(path, { readOnly });
    this.inode = statOf(path)?.ino;
  }

  /** Closed, or another process has removed the file or put a new one in its place. */
  get isLost(): boolean {
    return !this.db.isOpen || !this.#holdsFile;
  }

  get #holdsFile(): boolean {
    return statOf(this.path)?.ino === this.inode;
  }

  /** Changes whenever another connection commits. */
  get version(): number {
    return this.sql("PRAGMA data_version").get()?.data_version as number;
  }

  sql(text: string): StatementSync {
    const statement = this.#statements.get(text) ?? this.db.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }

  /** Rows as arrays, which are quicker to make than objects. */
  rows<Row extends unknown[]>(text: string, ...values: SQLInputValue[]): Row[] {
    const statement = this.sql(text);
    statement.setReturnArrays(true);
    return statement.all(...values) as unknown as Row[];
  }

  /** `values` holds whole rows of `width` columns, one after another, and `first` goes before each. */
  insertRows(table: string, first: number, width: number, values: readonly SQLInputValue[]): void {
    // Named, since Node 22.19 cannot bind a numbered parameter by position.
    const row = `(:first${", ?".repeat(width)})`;
    let at = 0;
    for (const count of ROWS_PER_INSERT) {
      const size = count * width;
      if (at + size > values.length) continue;
      // One that could be undone alone would open a savepoint, and each makes FTS5 write out its pending terms.
      const key = `${table} ${count}`;
      const insert =
        this.#statements.get(key) ??
        this.db.prepare(`INSERT OR FAIL INTO ${table} VALUES ${Array(count).fill(row).join()}`);
      this.#statements.set(key, insert);
      for (; at + size <= values.length; at += size) insert.run({ first }, ...values.slice(at, at + size));
    }
  }

  configure(): Promise<void> {
    const settings = [
      "page_size = 8192",
      "journal_mode = WAL",
      "synchronous = NORMAL",
      "cache_size = -32000",
      "journal_size_limit = 8000000",
    ];
    return this.#whenFree(() => this.db.exec(settings.map((setting) => `PRAGMA ${setting};`).join("")));
  }

  /** Until `commit`, reads see the database as it is now. */
  beginReading(): Promise<void> {
    return this.#whenFree(() => this.db.exec("BEGIN; PRAGMA schema_version"));
  }

  /** Until `commit`, no other process writes. Those that wait see the file's time move on, and so know to keep waiting. */
  async beginWriting(onWait?: () => void): Promise<void> {
    await this.#whenFree(() => this.db.exec("BEGIN IMMEDIATE"), onWait);
    this.isWriting = true;
    if (this.path !== IN_MEMORY) this.#heartbeat = setInterval(() => this.#touch(), HEARTBEAT_MS).unref();
  }

  commit(): void {
    this.isWriting = false;
    clearInterval(this.#heartbeat);
    if (this.db.isOpen && this.db.isTransaction) this.db.exec("COMMIT");
  }

  /** Leaves the moving of the log into the file to `checkpoint`, or else to the next commit. */
  commitToLog(): void {
    this.db.exec("PRAGMA wal_autocheckpoint = 0");
    this.commit();
    this.db.exec(`PRAGMA wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  }

  /** Through a connection of its own, since this one may be writing. */
  checkpoint(): void {
    if (this.isLost) return;
    const other = new DatabaseSync(this.path);
    try {
      other.exec("PRAGMA wal_checkpoint(PASSIVE)");
    } finally {
      other.close();
    }
  }

  /** For writers that take turns in one transaction: after a failed write it may be gone, so none may store more. */
  closingOnError<Result>(write: () => Result): Result {
    try {
      return write();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Whatever was not committed is lost. */
  close(): void {
    clearInterval(this.#heartbeat);
    if (this.db.isOpen) this.db.close();
  }

  /** Closes and deletes the file, unless another process has already replaced it. */
  discard(): void {
    const isOurs = this.path !== IN_MEMORY && this.#holdsFile;
    this.close();
    if (isOurs) removeIndexFile(this.path);
  }

  #touch(): void {
    try {
      utimesSync(this.path, new Date(), new Date());
    } catch {
      // The file is gone, so nobody waits for it.
    }
  }

  async #whenFree(action: () => void, onWait?: () => void): Promise<void> {
    let lastBeat: number | undefined;
    let deadline = performance.now() + PATIENCE_MS;
    do {
      try {
        return action();
      } catch (error) {
        if (faultOf(error) !== "busy") throw error;
        if (this.db.isTransaction) this.db.exec("ROLLBACK");
      }
      onWait?.();
      await sleep(RETRY_MS);
      const beat = statOf(this.path)?.mtimeMs;
      if (beat !== lastBeat) [lastBeat, deadline] = [beat, performance.now() + PATIENCE_MS];
    } while (performance.now() < deadline && this.#holdsFile);
    throw new StuckIndex("another process keeps it locked");
  }
}
