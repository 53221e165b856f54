import type { Edge, Problem } from "../model/graph.ts";
import type { SkippedFile } from "../model/project.ts";
import type { Connection } from "./connection.ts";
import { FileEdges, packEdges } from "./file-edges.ts";
import { pack, unpack } from "./packing.ts";

/** The outcome of linking one file, with the state of the file that it was made from. */
export interface LinkedFile {
  path: string;
  language: string;
  hash: string;
  /** By the file of their target. */
  edges: Map<string, Edge[]>;
  brokenImports: Problem[];
  importsUnindexed?: boolean;
  failure?: string;
}

/** Overrides have rows of their own: a walk asks for them at each method, and needs no other edge that leaves it. */
const VIEWS = { source: "source = ?", target: "target = ?", overrides: "source = ? AND overrides" };
export type EdgeView = keyof typeof VIEWS;

/** Edges, in rows by pair of files, so that a query reads only the files it touches. */
export class LinkTable {
  static readonly SCHEMA = `
    CREATE TABLE link_states (key TEXT PRIMARY KEY, state BLOB);
    CREATE TABLE linked (path TEXT PRIMARY KEY, language TEXT, hash TEXT, failure TEXT, suspect INTEGER);
    CREATE INDEX linked_by_language ON linked (language, path, hash);
    CREATE INDEX linked_failures ON linked (path) WHERE failure IS NOT NULL;
    CREATE TABLE edges (source TEXT, target TEXT, overrides INTEGER, list BLOB);
    CREATE INDEX edges_by_source ON edges (source);
    CREATE INDEX edges_by_target ON edges (target);`;

  readonly #connection: Connection;
  readonly #loaded = {
    source: new Map<string, FileEdges>(),
    target: new Map<string, FileEdges>(),
    overrides: new Map<string, FileEdges>(),
  };

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  forget(): void {
    for (const loaded of Object.values(this.#loaded)) loaded.clear();
  }

  state<State>(key: string): State | undefined {
    const row = this.#connection.sql("SELECT state FROM link_states WHERE key = ?").get(key);
    return row && unpack<State>(row.state);
  }

  setState(key: string, state: unknown): void {
    this.#connection.sql("INSERT OR REPLACE INTO link_states VALUES (?, ?)").run(key, pack(state));
  }

  /** The content hash that each file of a language had when it was linked. */
  hashes(language: string): Map<string, string> {
    const rows = this.#connection.sql("SELECT path, hash FROM linked WHERE language = ?").all(language);
    return new Map(rows.map((row) => [row.path as string, row.hash as string]));
  }

  mayHaveBrokenImports(path: string): boolean {
    return this.#connection.sql("SELECT 1 FROM linked WHERE path = ? AND suspect").get(path) !== undefined;
  }

  failures(): (SkippedFile & { hash: string })[] {
    const rows = this.#connection.sql("SELECT path, hash, failure FROM linked WHERE failure IS NOT NULL").all();
    return rows.map((row) => ({ path: row.path as string, hash: row.hash as string, reason: row.failure as string }));
  }

  put({ path, language, hash, edges, brokenImports, importsUnindexed, failure }: LinkedFile): void {
    this.remove(path);
    this.#connection
      .sql("INSERT INTO linked SELECT path, ?, ?, ?, ? FROM files JOIN parses ON file = id WHERE path = ?")
      .run(language, hash, failure ?? null, Number(importsUnindexed || brokenImports.length > 0), path);
    for (const [target, list] of edges) {
      for (const [isOverride, group] of Map.groupBy(list, (edge) => edge.relation === "overrides")) {
        const row = [path, target, Number(isOverride), packEdges(path, target, group)];
        this.#connection.sql("INSERT INTO edges VALUES (?, ?, ?, ?)").run(...row);
      }
      this.#loaded.target.delete(target);
    }
  }

  remove(path: string): void {
    this.#connection.sql("DELETE FROM linked WHERE path = ?").run(path);
    const removed = this.#connection.sql("DELETE FROM edges WHERE source = ? RETURNING target").all(path);
    for (const row of removed) this.#loaded.target.delete(row.target as string);
    this.#loaded.source.delete(path);
    this.#loaded.overrides.delete(path);
  }

  edgesAt(view: EdgeView, path: string): FileEdges {
    let edges = this.#loaded[view].get(path);
    if (!edges) {
      const rows = this.#connection.sql(`SELECT list FROM edges WHERE ${VIEWS[view]}`).all(path);
      const end = view === "target" ? view : "source";
      edges = new FileEdges(
        path,
        end,
        rows.map((row) => row.list),
      );
      this.#loaded[view].set(path, edges);
    }
    return edges;
  }
}
