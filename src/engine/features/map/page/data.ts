import type { Relation, SymbolKind } from "../../../model/graph.ts";

/** What graph.html embeds. Rows refer to nodes by position, which keeps a large page small. */
export interface PageData {
  title: string;
  /** The folders of the packages, but for the root. */
  packages: string[];
  /** The ids of the most central symbols. */
  central: string[];
  communities: string[];
  /** By language. */
  constructorNames: Record<string, readonly string[]>;
  files: { path: string; language: string; community: number; role: Role }[];
  /** Each of `files` in turn, followed by its symbols in source order. */
  nodes: Columns<NodeRow>;
  edges: Columns<Omit<EdgeRow, "lines">>;
  /** The `lines` of each edge, as `3,5;8`. So many small arrays would slow the opening of a large map. */
  edgeLines: string;
  openCalls: Columns<OpenCallRow>;
  /** Sets of nodes that one open call may reach. */
  namesakes: number[][];
  links: Links;
  /** What the graph could not see into, a line each. */
  unseen: string[];
  overlays: Overlay[];
}

/** Only code is shown at first. `data` is settings and documents. */
export type Role = "code" | "test" | "data";

export interface NodeRow {
  name: string;
  /** What its qualified name begins with, such as `Session.` */
  owner: string;
  /** What follows the `#` of its id. Empty if that is its qualified name. */
  idInFile: string;
  kind: SymbolKind;
  /** -1 for a file. */
  parent: number;
  line: number;
  linesAbove: number;
  linesBelow: number;
  isInlineTest: number;
}

export const RELATIONS: Relation[] = ["calls", "imports", "inherits", "references", "overrides"];

export interface EdgeRow {
  source: number;
  target: number;
  /** A position in `RELATIONS`. */
  relation: number;
  certain: number;
  lines: number[];
}

export interface OpenCallRow {
  source: number;
  /** A position in `PageData.namesakes`. */
  namesakes: number;
  lines: number[];
}

/** What joins an application's parts. */
export interface Links {
  routes: Columns<RouteRow>;
  /** How each spells its paths. */
  frameworks: { name: string; routes: object }[];
  requests: Columns<RequestRow>;
  names: Columns<NameRow>;
}

export interface RouteRow {
  method: string;
  path: string;
  framework: string;
  handlerName: string;
  file: string;
  line: number;
  /** The handler, or else the file. -1 if that is not on the map. */
  node: number;
  /** How many requests with a computed URL may reach the handler. */
  requestsInDoubt: number;
}

export const routeName = ({ method, path }: Pick<RouteRow, "method" | "path">): string => `${method} ${path}`;

/** Says of an edge that it is a request, and of which route. */
export interface RequestRow {
  source: number;
  target: number;
  path: string;
}

/** A template, a key, a procedure or a job, by what code calls it. */
export interface NameRow {
  name: string;
  noun: string;
  node: number;
}

/** As deep as `tracedecay_impact` looks unless told otherwise. */
export const IMPACT_DEPTH = 3;

export type Tone = "subject" | "impact" | "warning" | "fault";

export interface Mark {
  /** A node's id, or the path of a file that is not on the map. The folder of such a file takes its mark. */
  id: string;
  note: string;
  /** What was found there, if that has no node: a removed symbol, or a cycle. */
  name?: string;
  /** For a file that is not on the map. */
  role?: Role;
  /** The lines to point at, in place of the declaration. */
  lines?: number[];
  /** Files of which each imports the next, and the last the first. The first import is the one to cut. */
  cycle?: string[];
}

/** Findings to switch on over the map. A place in several lists has the colour of the first. */
export interface Findings {
  /** A summary, then the limits of the findings. */
  about: string[];
  lists: { title: string; tone: Tone; marks: Mark[] }[];
}

export interface Overlay extends Findings {
  id: string;
  title: string;
}

/** A table as one array per field, so that field names are stored once. A table with no row has no columns. */
export type Columns<Row> = { [Field in keyof Row]?: Row[Field][] };

export function toColumns<Row extends object>(rows: Row[]): Columns<Row> {
  const fields = Object.keys(rows[0] ?? {}) as (keyof Row)[];
  return Object.fromEntries(fields.map((field) => [field, rows.map((row) => row[field])])) as Columns<Row>;
}

export function toRows<Row extends object>(columns: Columns<Row>): Row[] {
  const fields = Object.keys(columns) as (keyof Row)[];
  const [first = []] = Object.values<unknown[] | undefined>(columns);
  return first.map((_, position) => {
    const row = {} as Row;
    for (const field of fields) row[field] = columns[field]?.[position] as Row[keyof Row];
    return row;
  });
}
