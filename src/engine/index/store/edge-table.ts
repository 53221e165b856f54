import { LRUCache } from "lru-cache";
import type { OpenCall } from "../../languages/api/language.ts";
import { inOrder } from "../../model/edges.ts";
import type { Edge, Relation, Site } from "../../model/graph.ts";
import type { Connection } from "./connection.ts";
import {
  EDGE_COLUMNS,
  type EdgeRow,
  type LineAndColumn,
  linesOf,
  OPEN_CALL_COLUMNS,
  type OpenCallRow,
  placesOf,
  REACHES,
  RELATIONS,
} from "./edge-rows.ts";
import type { FileTable, KeyedRecord } from "./file-table.ts";
import { type Cell, checked, DamagedIndex } from "./packing.ts";

export interface StoredOpenCall extends Omit<OpenCall, "offsets"> {
  file: string;
  lines: number[];
  places: LineAndColumn[];
}

/** The edges at the symbols of one file. An id that maps to `undefined` must be read again. */
interface FileEdges {
  byId: Map<string, Edge[] | undefined>;
  /** An id that is missing has no edges. */
  isWhole: boolean;
  size: number;
}

/**
 * How each view finds the rows of a file, and which end of an edge lies in that file. A walk that has asked for `singly`
 * symbols of a file will ask for more, and one query for the whole file is then quicker than many.
 */
const VIEWS = {
  incoming: { end: "target", other: "source", rows: "target_file = ?", singly: 100 },
  outgoing: { end: "source", other: "target", rows: "source_file = ?", singly: 2 },
  overrides: {
    end: "source",
    other: "target",
    rows: `source_file = ? AND relation = ${RELATIONS.indexOf("overrides")}`,
    singly: 0,
  },
} as const;
export type EdgeView = keyof typeof VIEWS;

const CACHED_EDGES = 400_000;
const CACHED_OPEN_CALLS = 100_000;
const NONE: readonly never[] = [];

const edgeCache = () => new LRUCache<number, FileEdges>({ maxSize: CACHED_EDGES, sizeCalculation: ({ size }) => size });

export class EdgeTable {
  static readonly SCHEMA = `
    CREATE TABLE edges (source_file INTEGER, ${EDGE_COLUMNS});
    CREATE INDEX edges_by_source ON edges (source_file, relation);
    CREATE INDEX edges_by_target ON edges (target_file, target, source_file, certain);
    CREATE TABLE open_calls (source_file INTEGER, ${OPEN_CALL_COLUMNS});
    CREATE INDEX open_calls_by_source ON open_calls (source_file);
    CREATE INDEX open_calls_by_name ON open_calls (name);`;

  readonly #connection: Connection;
  readonly #files: FileTable;
  readonly #edges = { incoming: edgeCache(), outgoing: edgeCache(), overrides: edgeCache() };
  readonly #filesUsing = new LRUCache<number, string[]>({
    maxSize: CACHED_EDGES,
    sizeCalculation: ({ length }) => length + 1,
  });
  /** By name, or by the key of the calling file. */
  readonly #openCalls = new LRUCache<string | number, StoredOpenCall[]>({
    maxSize: CACHED_OPEN_CALLS,
    sizeCalculation: (calls) => calls.length + 1,
  });

  constructor(connection: Connection, files: FileTable) {
    this.#connection = connection;
    this.#files = files;
  }

  get hasRoom(): boolean {
    return this.#edges.incoming.calculatedSize < CACHED_EDGES * 0.8;
  }

  /** Replaces all that leaves a file. */
  put(file: number, edges: readonly Cell[], openCalls: readonly Cell[]): void {
    this.#forgetRowsFrom(file);
    this.#connection.sql("DELETE FROM edges WHERE source_file = ?").run(file);
    this.#connection.sql("DELETE FROM open_calls WHERE source_file = ?").run(file);
    this.#connection.insertRows("edges", file, EDGE_COLUMNS.split(",").length, edges);
    this.#connection.insertRows("open_calls", file, OPEN_CALL_COLUMNS.split(",").length, openCalls);
    this.#forgetRowsFrom(file);
  }

  /** One edge for each symbol at the other end and each relation, in that order. */
  at(view: EdgeView, file: KeyedRecord, id: string): readonly Edge[] {
    const known = this.#edges[view].get(file.key) ?? { byId: new Map(), isWhole: false, size: 1 };
    const cached = known.byId.get(id);
    if (cached || (known.isWhole && !known.byId.has(id))) return cached ?? NONE;
    const { end, other, rows, singly } = VIEWS[view];
    if (!known.isWhole && known.byId.size >= singly) return this.loadWhole(view, file).get(id) ?? NONE;
    const edges = inOrder(this.#edgesWhere(`${rows} AND ${end} = ?`, file.key, id.slice(file.path.length)), other);
    this.#edges[view].set(file.key, { ...known, byId: known.byId.set(id, edges), size: known.size + edges.length + 1 });
    return edges;
  }

  loadWhole(view: EdgeView, file: KeyedRecord): FileEdges["byId"] {
    const known = this.#edges[view].get(file.key);
    if (known?.isWhole) return known.byId;
    const { end, other, rows } = VIEWS[view];
    const edges = this.#edgesWhere(rows, file.key);
    const byId = Map.groupBy(edges, (edge) => edge[end]);
    for (const [id, list] of byId) byId.set(id, inOrder(list, other));
    this.#edges[view].set(file.key, { byId, isWhole: true, size: edges.length + 1 });
    return byId;
  }

  filesUsing({ key }: KeyedRecord): readonly string[] {
    const query = "SELECT DISTINCT source_file FROM edges WHERE target_file = ? AND certain";
    const users =
      this.#filesUsing.get(key) ?? this.#connection.rows<[number]>(query, key).map(([user]) => this.#pathOf(user));
    this.#filesUsing.set(key, users);
    return users;
  }

  sitesOf(file: KeyedRecord, id: string): Site[] {
    return this.#rowsWhere("target_file = ? AND target = ?", file.key, id.slice(file.path.length)).flatMap((row) => {
      const [, , , , , line, column, more, , sourceFile] = row;
      const { lines: _, ...edge } = this.#edgeOf(row);
      return placesOf(line, column, more).map((place) => ({ ...edge, file: this.#pathOf(sourceFile), ...place }));
    });
  }

  /** The open calls of a name, or those in the file with this key. */
  openCalls(subject: string | number): readonly StoredOpenCall[] {
    let calls = this.#openCalls.get(subject);
    if (!calls) {
      const column = typeof subject === "string" ? "name" : "source_file";
      const query = `SELECT ${OPEN_CALL_COLUMNS}, source_file FROM open_calls WHERE ${column} = ?`;
      calls = this.#connection.rows<[...OpenCallRow, number]>(query, subject).map((row) => {
        const [source, name, reaches, line, column, more, , sourceFile] = checked(row, 1);
        const [file, lines, places] = [this.#pathOf(sourceFile), linesOf(line, more), placesOf(line, column, more)];
        return { source: file + source, name, reaches: REACHES[reaches] as OpenCall["reaches"], file, lines, places };
      });
      this.#openCalls.set(subject, calls);
    }
    return calls;
  }

  #rowsWhere(condition: string, ...values: Cell[]) {
    const query = `SELECT ${EDGE_COLUMNS}, source_file FROM edges WHERE ${condition}`;
    return this.#connection.rows<[...EdgeRow, sourceFile: number]>(query, ...values);
  }

  #edgesWhere(condition: string, ...values: Cell[]): Edge[] {
    return this.#rowsWhere(condition, ...values).map((row) => this.#edgeOf(row));
  }

  #edgeOf(row: [...EdgeRow, sourceFile: number]): Edge {
    const [source, targetFile, target, relation, certain, line, , more, , sourceFile] = checked(row, 1);
    return {
      source: this.#pathOf(sourceFile) + source,
      target: this.#pathOf(targetFile) + target,
      relation: RELATIONS[relation] as Relation,
      certain: certain === 1,
      lines: linesOf(line, more),
    };
  }

  #pathOf(key: number): string {
    const path = this.#files.byKey.get(key)?.path;
    if (path === undefined) throw new DamagedIndex("an edge names a file that is gone");
    return path;
  }

  #forgetRowsFrom(file: number): void {
    const { incoming, outgoing, overrides } = this.#edges;
    outgoing.delete(file);
    overrides.delete(file);
    if (incoming.size + this.#filesUsing.size > 0) {
      const query = "SELECT target_file, target FROM edges WHERE source_file = ?";
      for (const [targetFile, target] of this.#connection.rows<[number, string]>(query, file)) {
        this.#filesUsing.delete(targetFile);
        const path = this.#files.byKey.get(targetFile)?.path;
        if (path !== undefined) incoming.peek(targetFile)?.byId.set(path + target, undefined);
      }
    }
    if (this.#openCalls.size > 0) {
      const names = this.#connection.rows<[string]>("SELECT name FROM open_calls WHERE source_file = ?", file);
      for (const subject of [file, ...names.flat()]) this.#openCalls.delete(subject);
    }
  }
}
