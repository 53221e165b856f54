import { digest } from "../base/digest.ts";
import { compareText } from "../base/order.ts";
import type { CodeSymbol } from "../model/graph.ts";
import type { IndexedFile } from "../model/project.ts";
import type { ParsedFile } from "../parse/parse-file.ts";
import { TextIndex } from "../search/text-index.ts";
import type { Connection } from "./connection.ts";
import { pack, unpack } from "./packing.ts";

/** What the index knows about a source file or manifest. */
export interface FileRecord {
  path: string;
  stamp: string;
  /** Of the content. Empty when it was not read. */
  hash: string;
  bytes: number;
  /** Set when the file was parsed. */
  language?: string;
  summary?: ParsedFile["summary"];
  /** Why a source file was not parsed. */
  failure?: string;
  /** Set when the failure was not the file's fault: any other process tries again. */
  failedIn?: string;
}

/** What follows from all records together. */
export interface Inventory {
  /** Sorted by path. */
  records: FileRecord[];
  indexed: Map<string, IndexedFile>;
  /** Indexed files and manifests. */
  usablePaths: string[];
  generation: string;
}

/** Files with their symbols and searchable text. Records are all in memory; the rest is read on demand. */
export class FileTable {
  static readonly SCHEMA = `
    CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, record BLOB NOT NULL);
    CREATE TABLE parses (file INTEGER PRIMARY KEY, symbols BLOB, facts BLOB);
    CREATE TABLE names (name TEXT, file INTEGER, PRIMARY KEY (name, file)) WITHOUT ROWID;
    CREATE INDEX names_by_file ON names (file);`;

  readonly records = new Map<string, FileRecord>();
  text: TextIndex;
  readonly #connection: Connection;
  readonly #symbols = new Map<string, { hash: string; list: CodeSymbol[]; byId?: Map<string, CodeSymbol> }>();
  #inventory: Inventory | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.text = new TextIndex(connection.db);
  }

  reload(): void {
    this.records.clear();
    for (const row of this.#connection.sql("SELECT record FROM files").all()) {
      const record = unpack<FileRecord>(row.record);
      this.records.set(record.path, record);
    }
    this.text = new TextIndex(this.#connection.db);
    this.#inventory = undefined;
  }

  get inventory(): Inventory {
    this.#inventory ??= takeInventory(this.records.values());
    return this.#inventory;
  }

  put(record: FileRecord, parsed?: ParsedFile): void {
    this.remove(record.path);
    const insertFile = this.#connection.sql("INSERT INTO files (path, record) VALUES (?, ?)");
    const id = insertFile.run(record.path, pack(record)).lastInsertRowid;
    this.records.set(record.path, record);
    if (!parsed) return;
    const { symbols, facts, names, text } = parsed;
    this.#connection.sql("INSERT INTO parses VALUES (?, ?, ?)").run(id, symbols, facts);
    this.#connection.sql("INSERT OR IGNORE INTO names SELECT value, ? FROM json_each(?)").run(id, names);
    this.text.put(record.path, text);
  }

  /** For a file whose content turned out to be the same. */
  restamp(record: FileRecord, stamp: string): void {
    if (record.stamp === stamp) return;
    record.stamp = stamp;
    this.#connection.sql("UPDATE files SET record = ? WHERE path = ?").run(pack(record), record.path);
  }

  remove(path: string): void {
    this.#inventory = undefined;
    const id = this.#connection.sql("DELETE FROM files WHERE path = ? RETURNING id").get(path)?.id;
    if (id !== undefined && this.records.get(path)?.language) {
      this.#connection.sql("DELETE FROM parses WHERE file = ?").run(id);
      this.#connection.sql("DELETE FROM names WHERE file = ?").run(id);
      this.text.remove(path);
    }
    this.records.delete(path);
    this.#symbols.delete(path);
  }

  /** The indexed file that an id belongs to. Both paths and names may hold a `#`. */
  fileOf(id: string): string | undefined {
    if (this.records.get(id)?.language) return id;
    for (let at = id.indexOf("#"); at >= 0; at = id.indexOf("#", at + 1)) {
      const record = this.records.get(id.slice(0, at));
      if (record?.language) return record.path;
    }
    return undefined;
  }

  symbol(id: string): CodeSymbol | undefined {
    const path = this.fileOf(id);
    if (path === undefined) return undefined;
    if (path === id) return fileNode(this.records.get(path) as FileRecord);
    const symbols = this.#symbolsOf(path);
    if (symbols) symbols.byId ??= new Map(symbols.list.map((symbol) => [symbol.id, symbol]));
    return symbols?.byId?.get(id);
  }

  symbolsIn(path: string): readonly CodeSymbol[] {
    return this.#symbolsOf(path)?.list ?? [];
  }

  symbolsNamed(name: string): CodeSymbol[] {
    return this.#connection
      .sql("SELECT path FROM names JOIN files ON id = file WHERE name = ?")
      .all(name)
      .flatMap((row) => this.symbolsIn(row.path as string).filter((symbol) => symbol.name === name))
      .sort((a, b) => compareText(a.id, b.id));
  }

  facts(path: string): unknown {
    return unpack(this.#column("facts", path));
  }

  #symbolsOf(path: string) {
    const record = this.records.get(path);
    if (!record?.language) return undefined;
    if (this.#symbols.get(path)?.hash !== record.hash) {
      this.#symbols.set(path, { hash: record.hash, list: unpack(this.#column("symbols", path)) });
    }
    return this.#symbols.get(path);
  }

  #column(column: "symbols" | "facts", path: string): unknown {
    return this.#connection.sql(`SELECT ${column} FROM parses JOIN files ON id = file WHERE path = ?`).get(path)?.[
      column
    ];
  }
}

function takeInventory(all: Iterable<FileRecord>): Inventory {
  const records = [...all].sort((a, b) => compareText(a.path, b.path));
  const indexed = new Map<string, IndexedFile>();
  for (const { path, language, bytes, summary } of records) {
    if (!language || !summary) continue;
    indexed.set(path, { path, language, bytes, symbolCount: summary.symbolCount, syntaxErrors: summary.syntaxErrors });
  }
  const usable = records.filter((record) => !record.failure);
  const generation = digest(usable.map(({ path, hash }) => `${path}\0${hash}`).join("\0"));
  return { records, indexed, usablePaths: usable.map((record) => record.path), generation };
}

function fileNode({ path, summary }: FileRecord): CodeSymbol {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const place = { file: path, line: 1, start: 0, startLine: 1, end: summary?.end ?? 0, endLine: summary?.endLine ?? 1 };
  return { id: path, name, kind: "file", ...place, signature: path, exported: false };
}
