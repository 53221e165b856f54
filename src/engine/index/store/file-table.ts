import { digest } from "../../base/digest.ts";
import { compareText } from "../../base/order.ts";
import type { IndexedFile } from "../../model/project.ts";
import { Layout } from "../link/layout.ts";
import type { Connection } from "./connection.ts";
import type { Summary } from "./extraction-table.ts";
import { pack, unpack } from "./packing.ts";

/** What the index knows about a file that may be a source or a manifest. */
export interface FileRecord {
  path: string;
  stamp: string;
  /** Of the content. Empty when it was not read. */
  hash: string;
  bytes: number;
  /** These three are set when the file was parsed. */
  language?: string;
  extraction?: number;
  summary?: Summary;
  /** The digest of each part of a manifest that has parts. */
  parts?: Record<string, string>;
  /** Why a source file was not parsed. */
  failure?: string;
  /** Set when the failure was not the file's fault: any other process tries again. */
  failedIn?: string;
}

/** A record with the number by which edges name its file. */
export interface KeyedRecord extends FileRecord {
  key: number;
}

/** A file that changed since the last time that links were planned, and its record at that time. */
export interface PendingChange {
  path: string;
  key: number;
  before?: FileRecord;
}

/** An indexed file or a manifest. */
export const isUsable = (record?: FileRecord): record is FileRecord => Boolean(record?.hash) && !record?.failure;

/** Which content each path has now. The records are all in memory. */
export class FileTable {
  static readonly SCHEMA = `
    CREATE TABLE files (key INTEGER PRIMARY KEY AUTOINCREMENT, record BLOB NOT NULL);
    CREATE TABLE pending_changes (path TEXT PRIMARY KEY, change BLOB NOT NULL) WITHOUT ROWID;`;

  readonly records: Map<string, KeyedRecord>;
  readonly byKey: Map<number, KeyedRecord>;
  readonly byExtraction: Map<number, KeyedRecord>;
  readonly pending: Map<string, PendingChange>;
  /** The records that failed or were parsed in part. */
  readonly troubled: Set<KeyedRecord>;
  readonly #connection: Connection;
  #indexed: Map<string, IndexedFile> | undefined;
  #layout: Layout | undefined;
  /** A sum over the usable files, so that one change costs one digest. */
  #sum: bigint | undefined;

  /** Reads the table, or copies what `current` has read. */
  constructor(connection: Connection, current?: FileTable) {
    this.#connection = connection;
    this.records = new Map(current?.records);
    this.byKey = new Map(current?.byKey);
    this.byExtraction = new Map(current?.byExtraction);
    this.pending = new Map(current?.pending);
    this.troubled = new Set(current?.troubled);
    if (current) {
      this.#indexed = current.#indexed && new Map(current.#indexed);
      this.#layout = current.#layout;
      this.#sum = current.#sum;
      return;
    }
    for (const [key, sealed] of connection.rows<[number, unknown]>("SELECT key, record FROM files")) {
      this.#remember(Object.assign(unpack<FileRecord>(sealed), { key }));
    }
    for (const [sealed] of connection.rows("SELECT change FROM pending_changes")) {
      const change = unpack<PendingChange>(sealed);
      this.pending.set(change.path, change);
    }
  }

  /** Sorted by path. */
  get indexed(): ReadonlyMap<string, IndexedFile> {
    this.#indexed ??= new Map(
      [...this.layout.languages].flatMap(([path, language]) =>
        language ? [[path, indexedFileOf(this.records.get(path) as FileRecord)]] : [],
      ),
    );
    return this.#indexed;
  }

  get layout(): Layout {
    if (!this.#layout) {
      const usable = [...this.records.values()].filter(isUsable).sort((a, b) => compareText(a.path, b.path));
      this.#layout = new Layout(new Map(usable.map(({ path, language }) => [path, language])));
    }
    return this.#layout;
  }

  get generation(): string {
    this.#sum ??= this.records.values().reduce((sum, record) => sum ^ shareOf(record), 0n);
    return this.#sum.toString(16).padStart(20, "0");
  }

  put(record: FileRecord): void {
    const before = this.records.get(record.path);
    // A path that comes back before the next link keeps its key, since edges still use it.
    const known = before?.key ?? this.pending.get(record.path)?.key ?? null;
    const insert = this.#connection.sql("INSERT OR REPLACE INTO files VALUES (?, ?)");
    const after = { ...record, key: Number(insert.run(known, pack(record)).lastInsertRowid) };
    this.#replace(before, after);
  }

  remove(path: string): void {
    const before = this.records.get(path);
    if (!before) return;
    this.#connection.sql("DELETE FROM files WHERE key = ?").run(before.key);
    this.#replace(before, undefined);
  }

  /** For a file whose content turned out to be the same. */
  restamp(record: KeyedRecord, stamp: string): void {
    if (record.stamp === stamp) return;
    record.stamp = stamp;
    this.#connection.sql("UPDATE files SET record = ? WHERE key = ?").run(pack(record), record.key);
  }

  clearPending(): void {
    this.#connection.sql("DELETE FROM pending_changes").run();
    this.pending.clear();
  }

  /** The indexed file that an id belongs to. Both paths and names may hold a `#`. */
  fileOf(id: string): KeyedRecord | undefined {
    for (let at = id.indexOf("#"); at >= 0; at = id.indexOf("#", at + 1)) {
      const record = this.records.get(id.slice(0, at));
      if (record?.language) return record;
    }
    const record = this.records.get(id);
    return record?.language ? record : undefined;
  }

  #replace(before: KeyedRecord | undefined, after: KeyedRecord | undefined): void {
    const { path, key } = (after ?? before) as KeyedRecord;
    if (before) this.#forget(before);
    if (after) this.#remember(after);
    if (!isUsable(before) && !isUsable(after)) return;

    if (!this.pending.has(path)) {
      const change = { path, key, before: isUsable(before) ? before : undefined };
      this.#connection.sql("INSERT INTO pending_changes VALUES (?, ?)").run(path, pack(change));
      this.pending.set(path, change);
    }
    if (this.#sum !== undefined) this.#sum ^= shareOf(before) ^ shareOf(after);
    if (isUsable(before) && isUsable(after) && before.language === after.language) {
      if (after.language) this.#indexed?.set(path, indexedFileOf(after));
    } else {
      this.#layout = undefined;
      this.#indexed = undefined;
    }
  }

  #remember(record: KeyedRecord): void {
    this.records.set(record.path, record);
    this.byKey.set(record.key, record);
    if (record.extraction) this.byExtraction.set(record.extraction, record);
    if (record.failure || record.summary?.gap || record.summary?.syntaxErrors.length) this.troubled.add(record);
  }

  #forget(record: KeyedRecord): void {
    this.records.delete(record.path);
    this.byKey.delete(record.key);
    if (record.extraction) this.byExtraction.delete(record.extraction);
    this.troubled.delete(record);
  }
}

const shareOf = (record?: FileRecord) =>
  isUsable(record) ? BigInt(`0x${digest(`${record.path}\0${record.hash}`)}`) : 0n;

function indexedFileOf({ path, language, bytes, summary }: FileRecord): IndexedFile {
  const { symbolCount, syntaxErrors } = summary as Summary;
  return { path, language: language as string, bytes, symbolCount, syntaxErrors };
}
