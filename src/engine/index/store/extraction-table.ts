import { LRUCache } from "lru-cache";
import { LineMap } from "../../base/line-map.ts";
import type { CodeSymbol, Problem } from "../../model/graph.ts";
import type { FileNames } from "../../model/names.ts";
import type { FileSyntax } from "../../model/syntax.ts";
import type { Connection } from "./connection.ts";
import { unpackNames } from "./name-rows.ts";
import { pack, storable, unpack, unpackNumbers } from "./packing.ts";
import { unpackSymbols } from "./symbol-rows.ts";
import { unpackSyntax } from "./syntax-rows.ts";

export interface Summary {
  end: number;
  endLine: number;
  symbolCount: number;
  syntaxErrors: Problem[];
  /** Where the parser first gave up for another reason than a syntax error. */
  gap?: Problem;
  /** Search sees only a part of the text, and only the parser can tell which. */
  hidesText?: boolean;
  /** It defines or uses a URL, a template, a key or the like. */
  hasNames?: boolean;
}

export interface StoredExtraction {
  summary: Summary;
  symbols: Uint8Array;
  /** Each once. */
  symbolNames: string[];
  facts: Uint8Array;
  syntax: Uint8Array;
  /** Only where `summary.hasNames`. */
  names?: Uint8Array;
  /** The offset at which each line begins. */
  lines: Uint8Array;
  provides: string[];
}

export interface FileSymbols {
  list: CodeSymbol[];
  byId?: Map<string, CodeSymbol>;
}

const CACHED_SYMBOLS = 250_000;
/** As stored. Parsed, they take several times as much. */
const CACHED_FACT_BYTES = 16 * 2 ** 20;
const CACHED_SYNTAX_BYTES = 2 * 2 ** 20;
const CACHED_NAME_BYTES = 8 * 2 ** 20;
/** Unused extractions are kept, for the next switch of branches, until they outnumber the used ones by this many. */
const SPARE_EXTRACTIONS = 200;

/** What the extractor made of each content of each path. A row never changes and a key is never reused, so caches hold. */
export class ExtractionTable {
  static readonly SCHEMA = `
    CREATE TABLE extractions (
      key INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT, hash TEXT,
      summary BLOB, provides BLOB, symbols BLOB, lines BLOB, syntax BLOB, facts BLOB);
    CREATE UNIQUE INDEX extractions_by_content ON extractions (hash, path);
    CREATE TABLE joining_names (extraction INTEGER PRIMARY KEY, names BLOB);
    CREATE TABLE symbol_names (extraction, name, PRIMARY KEY (name, extraction)) WITHOUT ROWID;
    CREATE TABLE provides (extraction, key, PRIMARY KEY (key, extraction)) WITHOUT ROWID;`;

  /** The stored size of all facts that were asked for, which tells how much a linker may be holding. */
  factBytesRead = 0;
  readonly #connection: Connection;
  readonly #symbols = new LRUCache<number, FileSymbols>({
    maxSize: CACHED_SYMBOLS,
    sizeCalculation: ({ list }) => list.length + 1,
  });
  readonly #facts = new LRUCache<number, { facts: unknown; bytes: number }>({
    maxSize: CACHED_FACT_BYTES,
    sizeCalculation: ({ bytes }) => bytes,
  });
  readonly #syntax = new LRUCache<number, FileSyntax>({ maxSize: CACHED_SYNTAX_BYTES });
  readonly #names = new LRUCache<number, FileNames>({ maxSize: CACHED_NAME_BYTES });

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  get hasRoom(): boolean {
    return this.#symbols.calculatedSize < CACHED_SYMBOLS * 0.8;
  }

  find(path: string, hash: string): number | undefined {
    const row = this.#connection.sql("SELECT key FROM extractions WHERE hash = ? AND path = ?").get(hash, path);
    return row?.key as number | undefined;
  }

  add(path: string, hash: string, extraction: StoredExtraction): number {
    const { summary, symbols, symbolNames, facts, syntax, names, lines, provides } = extraction;
    const insert = this.#connection.sql("INSERT INTO extractions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)");
    const row = [path, hash, pack(summary), pack(provides), symbols, lines, syntax, facts];
    const key = Number(insert.run(...row).lastInsertRowid);
    // In a table of their own, since those of all files are read together.
    if (names) this.#connection.insertRows("joining_names", key, 1, [names]);
    this.#connection.insertRows("symbol_names", key, 1, symbolNames);
    this.#connection.insertRows("provides", key, 1, provides);
    return key;
  }

  /** All of it, for another index. */
  whole(key: number): StoredExtraction {
    return {
      summary: this.summary(key),
      symbols: this.#column("symbols", key) as Uint8Array,
      symbolNames: this.#symbolNamesIn(key),
      facts: this.#column("facts", key) as Uint8Array,
      syntax: this.#column("syntax", key) as Uint8Array,
      names: this.#packedNames(key),
      lines: this.#column("lines", key) as Uint8Array,
      provides: this.provides(key),
    };
  }

  summary(key: number): Summary {
    return unpack(this.#column("summary", key));
  }

  provides(key: number): string[] {
    return unpack(this.#column("provides", key));
  }

  lines(key: number): LineMap {
    return new LineMap(unpackNumbers(this.#column("lines", key)));
  }

  facts(key: number): unknown {
    let known = this.#facts.get(key);
    if (!known) {
      const sealed = this.#column("facts", key) as Uint8Array;
      known = { facts: unpack(sealed), bytes: sealed.length };
      this.#facts.set(key, known);
    }
    this.factBytesRead += known.bytes;
    return known.facts;
  }

  syntax(key: number): FileSyntax {
    return this.#syntax.get(key) ?? unpackInto(this.#syntax, key, this.#column("syntax", key), unpackSyntax);
  }

  names(key: number, path: string): FileNames {
    return (
      this.#names.get(key) ??
      unpackInto(this.#names, key, this.#packedNames(key), (sealed) => unpackNames(path, sealed))
    );
  }

  symbols(key: number, path: string): FileSymbols {
    let known = this.#symbols.get(key);
    if (!known) {
      known = { list: unpackSymbols(path, this.#column("symbols", key)) };
      this.#symbols.set(key, known);
    }
    return known;
  }

  /** Unused extractions are among them. */
  declaring(name: string): number[] {
    return this.#connection.rows<[number]>("SELECT extraction FROM symbol_names WHERE name = ?", name).flat();
  }

  symbolNames(): string[] {
    const query = "SELECT json_group_array(name) AS names FROM (SELECT DISTINCT name FROM symbol_names)";
    return JSON.parse(this.#connection.sql(query).get()?.names as string);
  }

  providers(key: string): number[] {
    return this.#connection.rows<[number]>("SELECT extraction FROM provides WHERE key = ?", storable(key)).flat();
  }

  /** Drops the oldest of the extractions that are not `used`, once there are too many. */
  prune(used: { size: number; has(key: number): boolean }): void {
    const count = this.#connection.sql("SELECT count(*) AS count FROM extractions").get()?.count as number;
    if (count <= 2 * used.size + SPARE_EXTRACTIONS) return;
    const keys = this.#connection.rows<[number]>("SELECT key FROM extractions ORDER BY key").flat();
    const unused = keys.filter((key) => !used.has(key));
    for (const key of unused.slice(0, unused.length / 2)) {
      for (const provided of this.provides(key)) {
        this.#connection.sql("DELETE FROM provides WHERE key = ? AND extraction = ?").run(provided, key);
      }
      for (const name of this.#symbolNamesIn(key)) {
        this.#connection.sql("DELETE FROM symbol_names WHERE name = ? AND extraction = ?").run(name, key);
      }
      this.#connection.sql("DELETE FROM joining_names WHERE extraction = ?").run(key);
      this.#connection.sql("DELETE FROM extractions WHERE key = ?").run(key);
    }
  }

  #packedNames(key: number): Uint8Array | undefined {
    const row = this.#connection.sql("SELECT names FROM joining_names WHERE extraction = ?").get(key);
    return row?.names as Uint8Array | undefined;
  }

  #symbolNamesIn(key: number): string[] {
    return [...new Set(unpackSymbols("", this.#column("symbols", key)).map(({ name }) => name))];
  }

  #column(column: "symbols" | "summary" | "provides" | "lines" | "syntax" | "facts", key: number): unknown {
    return this.#connection.sql(`SELECT ${column} FROM extractions WHERE key = ?`).get(key)?.[column];
  }
}

function unpackInto<Value extends object>(
  cache: LRUCache<number, Value>,
  key: number,
  sealed: unknown,
  read: (sealed: unknown) => Value,
): Value {
  const value = read(sealed);
  cache.set(key, value, { size: (sealed as Uint8Array).length });
  return value;
}
