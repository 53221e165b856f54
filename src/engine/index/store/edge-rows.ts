import type { LineMap } from "../../base/line-map.ts";
import type { FileLinks, OpenCall } from "../../languages/api/language.ts";
import type { Relation } from "../../model/graph.ts";
import type { FileTable } from "./file-table.ts";
import { type Cell, storable, sumOf } from "./packing.ts";

export const RELATIONS: Relation[] = ["calls", "imports", "inherits", "references", "overrides"];
export const REACHES: OpenCall["reaches"][] = ["methods", "callables"];

/**
 * The columns after `source_file`. An id leaves out its file's path. A row holds its first site, and the further ones
 * in `more` as `line:column` words: a row for each would double the time that storing a graph takes.
 */
export const EDGE_COLUMNS = "source, target_file, target, relation, certain, line, col, more, sum";
export const OPEN_CALL_COLUMNS = "source, name, reaches, line, col, more, sum";

type Sites = [line: number, column: number, more: string | null];
export type EdgeRow = [
  source: string,
  targetFile: number,
  target: string,
  relation: number,
  certain: number,
  ...Sites,
  sum: number,
];
export type OpenCallRow = [source: string, name: string, reaches: number, ...Sites, sum: number];

export interface Place {
  line: number;
  column: number;
}

/** The rows of one file's links, one after another. Repeats are merged, and a link with an end outside the index is dropped. */
export function linkCells(files: FileTable, path: string, lines: LineMap, { edges, openCalls = [] }: FileLinks) {
  const merged = new Map<string, { head: Cell[]; offsets: number[] }>();
  function add(head: Cell[], offsets: readonly number[]): void {
    const key = head.join("\0");
    const known = merged.get(key);
    if (known) for (const offset of offsets) known.offsets.push(offset);
    else if (offsets.length > 0) merged.set(key, { head, offsets: [...offsets] });
  }
  function flush(): Cell[] {
    const cells: Cell[] = [];
    for (const { head, offsets } of merged.values()) {
      const start = cells.length;
      cells.push(...head, ...sitesOf(lines, offsets));
      cells.push(sumOf(cells, start));
    }
    merged.clear();
    return cells;
  }

  for (const { source, target, relation, certain, offsets = [] } of edges) {
    const file = files.fileOf(target);
    if (!file || !source.startsWith(path)) continue;
    const head = [
      source.slice(path.length),
      file.key,
      target.slice(file.path.length),
      RELATIONS.indexOf(relation),
      Number(certain),
    ];
    add(head, offsets);
  }
  const edgeCells = flush();
  for (const { source, name, reaches, offsets } of openCalls) {
    add([source.slice(path.length), storable(name), REACHES.indexOf(reaches)], offsets);
  }
  return { edges: edgeCells, openCalls: flush() };
}

function sitesOf(lines: LineMap, offsets: number[]): Sites {
  const [first = 0, ...others] = offsets.length > 1 ? [...new Set(offsets)].sort((a, b) => a - b) : offsets;
  const line = lines.lineAt(first);
  const more = others.map((offset) => `${lines.lineAt(offset)}:${lines.columnAt(offset)}`).join(" ");
  return [line, lines.columnAt(first, line), more || null];
}

export function placesOf(line: number, column: number, more: string | null): Place[] {
  const others = more?.split(" ").map((word) => {
    const [line = 0, column = 0] = word.split(":").map(Number);
    return { line, column };
  });
  return [{ line, column }, ...(others ?? [])];
}

export const linesOf = (line: number, more: string | null): number[] =>
  more === null ? [line] : [...new Set([line, ...more.split(" ").map((word) => Number.parseInt(word, 10))])];
