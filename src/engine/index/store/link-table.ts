import type { Question } from "../../languages/api/trace.ts";
import { asksAny } from "../link/questions.ts";
import type { Connection } from "./connection.ts";
import type { EdgeTable } from "./edge-table.ts";
import { type Cell, packNumbers, unpackNumbers } from "./packing.ts";

/** The outcome of linking one file, in the form in which it is stored. */
export interface LinkedFile {
  key: number;
  edges: Cell[];
  openCalls: Cell[];
  /** Ascending. */
  asked: Int32Array;
  /** An import is broken, or leads to a file that no scan sees. */
  isSuspect: boolean;
  failure?: string;
}

/** Past this, the questions are read anew for each change. */
const CACHED_QUESTION_BYTES = 96 * 2 ** 20;

/** What each file's linking asked, and which files are due to be linked. */
export class LinkTable {
  static readonly SCHEMA = `
    CREATE TABLE linked (file INTEGER PRIMARY KEY, suspect INTEGER, failure TEXT, asked BLOB);
    CREATE INDEX linked_failures ON linked (file) WHERE failure IS NOT NULL;
    CREATE TABLE due (file INTEGER PRIMARY KEY);`;

  /** Stored, so that linking which was stopped goes on where it was. */
  readonly due: Set<number>;
  readonly #connection: Connection;
  readonly #edges: EdgeTable;
  #asked: Map<number, Int32Array> | undefined;

  /** It starts with the questions that `current` has read. */
  constructor(connection: Connection, edges: EdgeTable, current?: LinkTable) {
    if (current) this.#asked = current.#asked && new Map(current.#asked);
    this.#connection = connection;
    this.#edges = edges;
    this.due = new Set(connection.rows<[number]>("SELECT file FROM due").flat());
  }

  markDue(files: number[]): void {
    this.#connection.sql("INSERT OR IGNORE INTO due SELECT value FROM json_each(?)").run(JSON.stringify(files));
    for (const file of files) this.due.add(file);
  }

  put({ key, edges, openCalls, asked, isSuspect, failure }: LinkedFile): void {
    const insert = this.#connection.sql("INSERT OR REPLACE INTO linked VALUES (?, ?, ?, ?)");
    insert.run(key, Number(isSuspect), failure ?? null, packNumbers(asked));
    this.#asked?.set(key, asked);
    this.#settle(key, edges, openCalls);
  }

  remove(key: number): void {
    this.#connection.sql("DELETE FROM linked WHERE file = ?").run(key);
    this.#asked?.delete(key);
    this.#settle(key, [], []);
  }

  /** The files that asked one of the questions which `changedFor` gives for them. */
  askers(changedFor: (file: number) => ReadonlySet<Question> | undefined): number[] {
    const found: number[] = [];
    for (const [file, asked] of this.#asked ?? this.#readQuestions()) {
      const changed = changedFor(file);
      if (changed && asksAny(asked, changed)) found.push(file);
    }
    return found;
  }

  mayHaveBrokenImports(key: number): boolean {
    return this.#connection.sql("SELECT 1 FROM linked WHERE file = ? AND suspect").get(key) !== undefined;
  }

  failures(): [file: number, reason: string][] {
    return this.#connection.rows("SELECT file, failure FROM linked WHERE failure IS NOT NULL");
  }

  #settle(key: number, edges: Cell[], openCalls: Cell[]): void {
    this.#edges.put(key, edges, openCalls);
    this.#connection.sql("DELETE FROM due WHERE file = ?").run(key);
    this.due.delete(key);
  }

  *#readQuestions(): Generator<[number, Int32Array]> {
    const all = new Map<number, Int32Array>();
    let bytes = 0;
    for (const row of this.#connection.sql("SELECT file, asked FROM linked").iterate()) {
      const asked = unpackNumbers(row.asked);
      bytes += asked.byteLength;
      if (bytes <= CACHED_QUESTION_BYTES) all.set(row.file as number, asked);
      yield [row.file as number, asked];
    }
    if (bytes <= CACHED_QUESTION_BYTES) this.#asked = all;
  }
}
