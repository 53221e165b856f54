import type { DatabaseSync } from "node:sqlite";
import { digest } from "../../base/digest.ts";
import { anyOfTerms, termsIn } from "../search/plain-text.ts";
import { type Entity, type Fact, keysOf, normalForm, textKey } from "./fact.ts";

/** Damage that SQLite does not notice. */
export class DamagedFacts extends Error {}

/** The facts of one scope, inside a transaction. `words` and `subjects` only find them, and follow from `facts`. */
export class FactTable {
  static readonly SCHEMA = `
    CREATE TABLE facts (
      position INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, normal TEXT NOT NULL, category TEXT NOT NULL,
      trust REAL NOT NULL, is_current INTEGER NOT NULL, fact TEXT NOT NULL, checksum TEXT NOT NULL);
    CREATE INDEX facts_by_normal_form ON facts (normal);
    CREATE TABLE subjects (key TEXT, position INTEGER, PRIMARY KEY (key, position)) WITHOUT ROWID;
    CREATE INDEX subjects_by_fact ON subjects (position);
    CREATE VIRTUAL TABLE words USING fts5(terms, tokenize = "ascii");
    INSERT INTO words (words, rank) VALUES ('secure-delete', 1);`;

  readonly #db: DatabaseSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  get(id: string): Fact | undefined {
    return this.#facts("WHERE id = ?", id)[0];
  }

  /** Oldest first, superseded ones included. */
  all(): Fact[] {
    return this.#facts("ORDER BY position");
  }

  /** A current fact that says the same, about all of this one's entities. The same words about other code are another fact. */
  copyOf({ content, entities }: Fact): Fact | undefined {
    const subject = ({ text, anchor }: Entity) => anchor?.id ?? textKey(text);
    const copies = this.#facts("WHERE normal = ? AND is_current ORDER BY position", digest(normalForm(content)));
    return copies.find((copy) => new Set(entities.map(subject)).isSubsetOf(new Set(copy.entities.map(subject))));
  }

  /** The ids of the current facts, newest first. */
  list(filter: Filter): string[] {
    const query = `SELECT id FROM facts WHERE ${PASSES} ORDER BY position DESC`;
    return this.#db
      .prepare(query)
      .all(...valuesOf(filter))
      .map(({ id }) => id as string);
  }

  /** The current facts that share a word with `text`. A higher score is better. */
  search(text: string, filter: Filter): { id: string; score: number }[] {
    const terms = anyOfTerms(text);
    const query = `SELECT id, -bm25(words) * (0.5 + trust) AS score FROM words JOIN facts ON position = words.rowid
      WHERE words MATCH ? AND ${PASSES} ORDER BY score DESC, position DESC`;
    return terms ? (this.#db.prepare(query).all(terms, ...valuesOf(filter)) as { id: string; score: number }[]) : [];
  }

  /** The current facts that are filed under one of these keys, the most trusted first. */
  filedUnder(keys: string[], filter: Filter): Fact[] {
    const filed = "SELECT position FROM subjects WHERE key IN (SELECT value FROM json_each(?))";
    const order = "ORDER BY trust DESC, position DESC";
    return this.#facts(
      `WHERE position IN (${filed}) AND ${PASSES} ${order}`,
      JSON.stringify(keys),
      ...valuesOf(filter),
    );
  }

  /** Whether any fact is still filed under a digest of `former-digests.ts`. */
  get hasFormerDigests(): boolean {
    return this.#db.prepare("SELECT 1 FROM subjects WHERE key GLOB 'code *'").get() !== undefined;
  }

  /** Adds a fact, or replaces the one with its id. */
  put(fact: Fact): void {
    const { fact_id, content, category, tags, entities, trust, superseded_by } = fact;
    const json = JSON.stringify(fact);
    const known = this.#delete(fact_id);
    const { lastInsertRowid: position } = this.#db
      .prepare("INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
      .run(known, fact_id, digest(normalForm(content)), category, trust, Number(!superseded_by), json, digest(json));
    const words = termsIn([content, ...tags, ...entities.map(({ text }) => text)].join(" "));
    this.#db.prepare("INSERT INTO words (rowid, terms) VALUES (?, ?)").run(BigInt(position), words.join(" "));
    const file = this.#db.prepare("INSERT OR IGNORE INTO subjects VALUES (?, ?)");
    for (const key of entities.flatMap(keysOf)) file.run(key, position);
  }

  /** The facts that it superseded pass to its own successor, or else hold again. */
  remove(id: string): void {
    const superseded_by = this.get(id)?.superseded_by;
    this.#delete(id);
    for (const earlier of this.#facts("WHERE NOT is_current")) {
      if (earlier.superseded_by === id) this.put({ ...earlier, superseded_by });
    }
    // The word index keeps the first letters of removed words as guides to its pages, until it is made anew.
    this.#db.exec("INSERT INTO words (words) VALUES ('rebuild')");
  }

  #delete(id: string): number | null {
    const position = this.#db.prepare("DELETE FROM facts WHERE id = ? RETURNING position").get(id)?.position;
    if (position === undefined) return null;
    this.#db.prepare("DELETE FROM words WHERE rowid = ?").run(BigInt(position as number));
    this.#db.prepare("DELETE FROM subjects WHERE position = ?").run(position);
    return position as number;
  }

  #facts(clauses: string, ...values: (string | number | null)[]): Fact[] {
    return this.#db
      .prepare(`SELECT fact, checksum FROM facts ${clauses}`)
      .all(...values)
      .map(({ fact, checksum }) => {
        if (typeof fact !== "string" || digest(fact) !== checksum) throw new DamagedFacts("a fact fails its checksum");
        return JSON.parse(fact);
      });
  }
}

export interface Filter {
  category?: string;
  minTrust: number;
}

const PASSES = "is_current AND trust >= ? AND category = coalesce(?, category)";
const valuesOf = ({ minTrust, category }: Filter) => [minTrust, category ?? null];
