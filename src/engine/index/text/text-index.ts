import type { DatabaseSync, StatementSync } from "node:sqlite";
import { LRUCache } from "lru-cache";
import type { CodeSymbol } from "../../model/graph.ts";
import type { SymbolSyntax } from "../../model/syntax.ts";
import { passagesOf } from "./passages.ts";
import { TermEncoder } from "./term-encoder.ts";
import type { TermStream } from "./term-stream.ts";

export interface PreparedText {
  /** One `term:code` for each distinct term, with spaces between, in UTF-8. */
  tokens: Uint8Array;
  /** The bytes of a `TermStream`. */
  stream: Uint8Array;
}

export interface TextFile {
  key: number;
  path: string;
  /** In terms. */
  length: number;
}

/** The files that hold a term in the same way. Counts are rounded. */
export interface Postings {
  count: number;
  /** How often in the name of a declaration. */
  declared: number;
  inPath: boolean;
  keys: number[];
}

/** What ranking reads. */
export type TextSearch = Pick<TextIndex, "files" | "postings" | "streamOf">;

/** BM25 needs no finer steps, and fewer distinct tokens make FTS5 faster and smaller. */
const COUNTS = [1, 2, 3, 5, 8, 14, 28, 60];
const MAX_DECLARED = 2;
const STEP_OF_COUNT = Array.from({ length: 61 }, (_, count) => COUNTS.findLastIndex((step) => step <= count));

/** A code holds the step of the count in three bits, then a bit for the path, then the count in names. */
const TOKEN_ENDINGS = Array.from({ length: (MAX_DECLARED + 1) << 4 }, (_, code) => `:${code} `);
const CHARS_PER_ENCODER = 16_000_000;
let encoder: TermEncoder | undefined;

export const codeOf = (count: number, declared: number, inPath: boolean): number =>
  (Math.min(declared, MAX_DECLARED) << 4) |
  (inPath ? 8 : 0) |
  (STEP_OF_COUNT[Math.min(count, STEP_OF_COUNT.length - 1)] as number);

export function countsIn(token: string): Omit<Postings, "keys"> {
  const code = Number(token.slice(token.lastIndexOf(":") + 1));
  return { count: COUNTS[code & 7] as number, inPath: (code & 8) !== 0, declared: code >> 4 };
}

/** Does the costly part of indexing a file, so that it can run in a worker. */
export function prepareText(
  path: string,
  text: string,
  symbols: readonly CodeSymbol[],
  syntax?: readonly SymbolSyntax[],
): PreparedText {
  if (!encoder || encoder.chars > CHARS_PER_ENCODER) encoder = new TermEncoder();
  let tokens = "";
  const stream = encoder.encode(text, passagesOf(path, text, symbols, syntax), (term, count, declared, inPath) => {
    tokens += term + TOKEN_ENDINGS[codeOf(count, declared, inPath)];
  });
  return { tokens: new TextEncoder().encode(tokens), stream: new Uint8Array(stream.buffer) };
}

const CACHED_BYTES = 8_000_000;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS text_files (key INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, length INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS text_streams (key INTEGER PRIMARY KEY, stream BLOB NOT NULL);
  CREATE VIRTUAL TABLE IF NOT EXISTS text_tokens
    USING fts5(tokens, content='', contentless_delete=1, detail=none, tokenize="ascii tokenchars ':'");
  CREATE VIRTUAL TABLE IF NOT EXISTS text_postings USING fts5vocab(text_tokens, instance);`;

const STATEMENTS = {
  addFile: "INSERT INTO text_files (path, length) VALUES (?, ?)",
  addStream: "INSERT INTO text_streams VALUES (?, ?)",
  addTokens: "INSERT INTO text_tokens (rowid, tokens) VALUES (?, ?)",
  key: "SELECT key FROM text_files WHERE path = ?",
  removeFile: "DELETE FROM text_files WHERE key = ?",
  removeStream: "DELETE FROM text_streams WHERE key = ?",
  removeTokens: "DELETE FROM text_tokens WHERE rowid = ?",
  version: "PRAGMA data_version",
  files: "SELECT json_group_array(json_array(key, path, length)) AS files FROM text_files",
  stream: "SELECT stream FROM text_streams WHERE key = ?",
  postings: "SELECT term, json_group_array(doc) AS keys FROM text_postings WHERE term >= ? AND term <= ? GROUP BY term",
};

/**
 * Finds the files that hold a term, and gives a file's terms in order, from which its passages are scored. FTS5 only
 * stores the postings: its own `bm25()` keeps counting deleted rows, so an updated index would rank unlike a fresh one.
 * After a rollback, make a new one.
 */
export class TextIndex {
  readonly #sql: Record<keyof typeof STATEMENTS, StatementSync>;
  /** Read on the first search, and again only when another connection has written. */
  #known: { version: unknown; files: Map<number, TextFile> } | undefined;

  /** By key. A few large files are among the best for most questions. */
  readonly #streams = new LRUCache<number, TermStream>({
    maxSize: CACHED_BYTES,
    sizeCalculation: (stream) => stream.byteLength,
  });

  constructor(db: DatabaseSync) {
    db.exec(SCHEMA);
    const prepared = Object.entries(STATEMENTS).map(([name, statement]) => [name, db.prepare(statement)]);
    this.#sql = Object.fromEntries(prepared);
  }

  /** Replaces what the index holds for `path`. */
  put(path: string, { tokens, stream }: PreparedText): void {
    this.remove(path);
    const length = stream.length / Int32Array.BYTES_PER_ELEMENT;
    const key = Number(this.#sql.addFile.run(path, length).lastInsertRowid);
    this.#sql.addStream.run(key, stream);
    this.#sql.addTokens.run(BigInt(key), tokens);
    this.#known?.files.set(key, { key, path, length });
  }

  remove(path: string): void {
    const key = this.#keyOf(path);
    if (key === undefined) return;
    this.#sql.removeTokens.run(BigInt(key));
    this.#sql.removeStream.run(key);
    this.#sql.removeFile.run(key);
    this.#known?.files.delete(key);
    this.#streams.delete(key);
  }

  /** By key. */
  files(): ReadonlyMap<number, TextFile> {
    const version = this.#sql.version.get()?.data_version;
    if (!this.#known || this.#known.version !== version) {
      this.#streams.clear();
      const rows: [number, string, number][] = JSON.parse(this.#sql.files.get()?.files as string);
      this.#known = { version, files: new Map(rows.map(([key, path, length]) => [key, { key, path, length }])) };
    }
    return this.#known.files;
  }

  postings(term: string): Postings[] {
    const rows = this.#sql.postings.all(`${term}:`, `${term};`) as { term: string; keys: string }[];
    return rows.map((row) => ({ ...countsIn(row.term), keys: JSON.parse(row.keys) }));
  }

  streamOf({ key }: TextFile): TermStream {
    const cached = this.#streams.get(key);
    if (cached) return cached;
    const bytes = (this.#sql.stream.get(key)?.stream as Uint8Array | undefined) ?? new Uint8Array(4);
    const stream = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / Int32Array.BYTES_PER_ELEMENT);
    this.#streams.set(key, stream);
    return stream;
  }

  #keyOf(path: string): number | undefined {
    return this.#sql.key.get(path)?.key as number | undefined;
  }
}
