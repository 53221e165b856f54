import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import { type Cell, storable } from "./packing.ts";

/** The columns after `extraction`. An id leaves out its file's path, and `parent` is a position. */
export const SYMBOL_COLUMNS =
  "position, id, name, kind, line, col, parent, start, end, start_line, end_line, signature, exported, extras";
export const SYMBOL_WIDTH = SYMBOL_COLUMNS.split(",").length;

export type SymbolRow = [
  position: number,
  id: string,
  name: string,
  kind: SymbolKind,
  line: number,
  column: number,
  parent: number | null,
  start: number,
  end: number,
  startLine: number,
  endLine: number,
  signature: string,
  exported: number,
  extras: string | null,
];

/** The rows of a file's symbols, one after another. */
export function symbolCells(symbols: readonly CodeSymbol[]): Cell[] {
  const positions = new Map<string | undefined, number>(symbols.map(({ id }, position) => [id, position]));
  const cells: Cell[] = [];
  for (const [position, symbol] of symbols.entries()) {
    const { id, name, kind, file, line, column, parent, start, end, startLine, endLine, signature, exported, ...rest } =
      symbol;
    // The optional fields, which few symbols have.
    const extras = JSON.stringify(rest);
    cells.push(position, storable(id.slice(file.length)), storable(name), kind, line, column);
    cells.push(positions.get(parent) ?? null, start, end, startLine, endLine, storable(signature), Number(exported));
    cells.push(extras === "{}" ? null : extras);
  }
  return cells;
}

export function symbolsOf(file: string, rows: readonly SymbolRow[]): CodeSymbol[] {
  const ids = rows.map(([, id]) => file + id);
  return rows.map((row) => {
    const [position, , name, kind, line, column, parent, start, end, startLine, endLine, signature, exported, extras] =
      row;
    const symbol: CodeSymbol = {
      id: ids[position] as string,
      name,
      kind,
      file,
      line,
      column,
      parent: parent === null ? file : ids[parent],
      start,
      end,
      startLine,
      endLine,
      signature,
      exported: exported === 1,
    };
    return extras === null ? symbol : Object.assign(symbol, JSON.parse(extras));
  });
}

export const rowsOf = (cells: readonly Cell[]): SymbolRow[] =>
  Array.from(
    { length: cells.length / SYMBOL_WIDTH },
    (_, at) => cells.slice(at * SYMBOL_WIDTH, (at + 1) * SYMBOL_WIDTH) as SymbolRow,
  );
