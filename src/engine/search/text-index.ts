import type { DatabaseSync, StatementSync } from "node:sqlite";
import type { CodeSymbol } from "../model/graph.ts";
import { passagesOf } from "./passages.ts";
import { identifiersIn, termsOf } from "./terms.ts";

const FIELDS = ["name", "comment", "code"] as const;
export type Field = (typeof FIELDS)[number];

/** One entry per passage in each list. */
export interface PreparedText {
  ids: string[];
  lengths: number[];
  tokens: string[];
}

export interface TextFile {
  key: number;
  path: string;
  /** The number of terms in each passage. */
  lengths: number[];
}

/** The passages whose `field` holds a term `count` times. */
export interface Postings {
  field: Field;
  count: number;
  passages: number[];
}

/** A passage's key holds its file's key and its place in that file, and a file's own passage has place 0. */
const PLACES = 2 ** 22;
export const fileKeyOf = (passage: number): number => Math.floor(passage / PLACES);
export const placeOf = (passage: number): number => passage % PLACES;

/** BM25 gains next to nothing from further repeats. */
const MAX_COUNT = 30;
const MAX_REMEMBERED = 100_000;
const remembered = new Map<string, string[]>();

/** Does the costly part of indexing a file, so that it can run in a worker. */
export function prepareText(path: string, text: string, symbols: readonly CodeSymbol[]): PreparedText {
  const prepared: PreparedText = { ids: [], lengths: [], tokens: [] };
  for (const passage of passagesOf(path, text, symbols)) {
    const tokens: string[] = [];
    let length = 0;
    for (const [index, field] of FIELDS.entries()) {
      for (const [term, count] of countTerms(passage[field])) {
        tokens.push(`${term}:${index}:${Math.min(count, MAX_COUNT)}`);
        length += count;
      }
    }
    prepared.ids.push(passage.id);
    prepared.lengths.push(length);
    prepared.tokens.push(tokens.join(" "));
  }
  return prepared;
}

function countTerms(text: string): Map<string, number> {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  const counts = new Map<string, number>();
  for (const identifier of identifiersIn(text)) {
    let terms = remembered.get(identifier);
    if (!terms) {
      terms = termsOf(identifier);
      remembered.set(identifier, terms);
    }
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS text_files (key INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, lengths TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS text_ids (key INTEGER PRIMARY KEY, ids TEXT NOT NULL);
  CREATE VIRTUAL TABLE IF NOT EXISTS text_passages
    USING fts5(tokens, content='', contentless_delete=1, detail=none, tokenize="ascii tokenchars ':'");
  CREATE VIRTUAL TABLE IF NOT EXISTS text_postings USING fts5vocab(text_passages, instance);`;

const STATEMENTS = {
  addFile: "INSERT INTO text_files (path, lengths) VALUES (?, ?)",
  addIds: "INSERT INTO text_ids VALUES (?, ?)",
  addPassage: "INSERT INTO text_passages (rowid, tokens) VALUES (?, ?)",
  file: "SELECT key, json_array_length(lengths) AS count FROM text_files WHERE path = ?",
  removeFile: "DELETE FROM text_files WHERE key = ?",
  removeIds: "DELETE FROM text_ids WHERE key = ?",
  removePassage: "DELETE FROM text_passages WHERE rowid = ?",
  files: "SELECT json_group_array(json_array(key, path, json(lengths))) AS files FROM text_files",
  ids: "SELECT ids FROM text_ids WHERE key = ?",
  postings: "SELECT term, json_group_array(doc) AS docs FROM text_postings WHERE term >= ? AND term <= ? GROUP BY term",
};

/**
 * An inverted index of passages. FTS5 only stores it: a token is `term:field:count`, and scores are computed by the
 * caller. FTS5's own `bm25()` keeps counting deleted rows, so an updated index would rank unlike a fresh one.
 */
export class TextIndex {
  readonly #sql: Record<keyof typeof STATEMENTS, StatementSync>;

  constructor(db: DatabaseSync) {
    db.exec(SCHEMA);
    const prepared = Object.entries(STATEMENTS).map(([name, statement]) => [name, db.prepare(statement)]);
    this.#sql = Object.fromEntries(prepared);
  }

  /** Replaces what the index holds for `path`. */
  put(path: string, { ids, lengths, tokens }: PreparedText): void {
    this.remove(path);
    const key = Number(this.#sql.addFile.run(path, JSON.stringify(lengths)).lastInsertRowid);
    this.#sql.addIds.run(key, JSON.stringify(ids));
    for (const [place, text] of tokens.entries()) this.#sql.addPassage.run(BigInt(key * PLACES + place), text);
  }

  remove(path: string): void {
    const file = this.#sql.file.get(path) as { key: number; count: number } | undefined;
    if (!file) return;
    for (let place = 0; place < file.count; place++) this.#sql.removePassage.run(BigInt(file.key * PLACES + place));
    this.#sql.removeIds.run(file.key);
    this.#sql.removeFile.run(file.key);
  }

  files(): Map<number, TextFile> {
    const rows: [number, string, number[]][] = JSON.parse(this.#sql.files.get()?.files as string);
    return new Map(rows.map(([key, path, lengths]) => [key, { key, path, lengths }]));
  }

  /** The symbol id of each passage of a file. */
  idsIn(file: TextFile): string[] {
    return JSON.parse((this.#sql.ids.get(file.key)?.ids as string | undefined) ?? "[]");
  }

  postings(term: string): Postings[] {
    const rows = this.#sql.postings.all(`${term}:`, `${term};`) as { term: string; docs: string }[];
    return rows.map((row) => {
      const [, field, count] = row.term.split(":");
      return { field: FIELDS[Number(field)] as Field, count: Number(count), passages: JSON.parse(row.docs) };
    });
  }
}
