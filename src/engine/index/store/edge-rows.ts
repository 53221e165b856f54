import { cached } from "../../base/cached.ts";
import type { LineMap } from "../../base/line-map.ts";
import type { FileLinks, Link, OpenCall } from "../../languages/api/language.ts";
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

export interface LineAndColumn {
  line: number;
  column: number;
}

/** The rows of one file's links, one after another. Repeats are merged, and a link with an end outside the index is dropped. */
export function linkCells(files: FileTable, path: string, lines: LineMap, { edges, openCalls = [] }: FileLinks) {
  const edgeCells: Cell[] = [];
  const kindOf = ({ relation, certain }: Link) => 2 * RELATIONS.indexOf(relation) + Number(certain);
  for (const { first, offsets } of merged(edges, ({ target }) => target, kindOf)) {
    const { source, target, relation, certain } = first;
    const file = files.fileOf(target);
    if (!file || !source.startsWith(path)) continue;
    const start = edgeCells.length;
    edgeCells.push(source.slice(path.length), file.key, target.slice(file.path.length));
    edgeCells.push(RELATIONS.indexOf(relation), Number(certain));
    endRow(edgeCells, start, sitesOf(lines, offsets));
  }
  const callCells: Cell[] = [];
  const reachOf = ({ reaches }: OpenCall) => REACHES.indexOf(reaches);
  for (const { first, offsets } of merged(openCalls, ({ name }) => name, reachOf)) {
    const start = callCells.length;
    callCells.push(first.source.slice(path.length), storable(first.name), reachOf(first));
    endRow(callCells, start, sitesOf(lines, offsets));
  }
  return { edges: edgeCells, openCalls: callCells };
}

/** By maps within maps, since the ids know their hashes, and a key made of them would have to be hashed anew. */
function merged<Each extends Link | OpenCall>(
  links: readonly Each[],
  endOf: (link: Each) => string,
  kindOf: (link: Each) => number,
) {
  type Group = { first: Each; kind: number; offsets: number[] };
  const groups: Group[] = [];
  const bySource = new Map<string, Map<string, Group[]>>();
  for (const link of links) {
    if (!link.offsets?.length) continue;
    const between = cached(
      cached(bySource, link.source, () => new Map()),
      endOf(link),
      () => [],
    );
    const kind = kindOf(link);
    const known = between.find((group) => group.kind === kind);
    if (known) for (const offset of link.offsets) known.offsets.push(offset);
    else {
      const group = { first: link, kind, offsets: link.offsets.slice() };
      between.push(group);
      groups.push(group);
    }
  }
  return groups;
}

function endRow(cells: Cell[], start: number, sites: Sites): void {
  cells.push(sites[0], sites[1], sites[2]);
  cells.push(sumOf(cells, start));
}

function sitesOf(lines: LineMap, offsets: number[]): Sites {
  const sorted = offsets.length > 1 ? [...new Set(offsets)].sort((a, b) => a - b) : offsets;
  const first = sorted[0] as number;
  const line = lines.lineAt(first);
  const more = sorted
    .slice(1)
    .map((offset) => `${lines.lineAt(offset)}:${lines.columnAt(offset)}`)
    .join(" ");
  return [line, lines.columnAt(first, line), more || null];
}

export function placesOf(line: number, column: number, more: string | null): LineAndColumn[] {
  const others = more?.split(" ").map((word) => {
    const [line = 0, column = 0] = word.split(":").map(Number);
    return { line, column };
  });
  return [{ line, column }, ...(others ?? [])];
}

export const linesOf = (line: number, more: string | null): number[] =>
  more === null ? [line] : [...new Set([line, ...more.split(" ").map((word) => Number.parseInt(word, 10))])];
