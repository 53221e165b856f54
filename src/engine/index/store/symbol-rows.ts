/** A file's symbols in the form in which they are stored: one value, since they are always read together. */
import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import { pack, storable, unpack } from "./packing.ts";

/** An id leaves out its file's path, and `parent` is a position, or -1 for the file. */
type SymbolRow = [
  id: string,
  name: string,
  kind: SymbolKind,
  line: number,
  column: number,
  parent: number,
  start: number,
  end: number,
  startLine: number,
  endLine: number,
  signature: string,
  exported: number,
  /** The optional fields, which few symbols have. */
  extras?: Partial<CodeSymbol>,
];

const OWN_CELL = new Set(
  "id name kind file line column parent start end startLine endLine signature exported".split(" "),
);

export function packSymbols(symbols: readonly CodeSymbol[]): Uint8Array {
  const positions = new Map<string | undefined, number>();
  for (const [position, { id }] of symbols.entries()) positions.set(id, position);
  return pack(symbols.map((symbol) => rowOf(symbol, positions.get(symbol.parent) ?? -1)));
}

export function unpackSymbols(file: string, sealed: unknown): CodeSymbol[] {
  const rows = unpack<SymbolRow[]>(sealed);
  const ids = rows.map((row) => file + row[0]);
  // By position, since taking a row apart by a pattern costs more than all the rest.
  return rows.map((row, position) => {
    const symbol: CodeSymbol = {
      id: ids[position] as string,
      name: row[1],
      kind: row[2],
      file,
      line: row[3],
      column: row[4],
      parent: row[5] < 0 ? file : ids[row[5]],
      start: row[6],
      end: row[7],
      startLine: row[8],
      endLine: row[9],
      signature: row[10],
      exported: row[11] === 1,
    };
    return row.length > 12 ? Object.assign(symbol, row[12]) : symbol;
  });
}

function rowOf(symbol: CodeSymbol, parent: number): SymbolRow {
  const { id, name, kind, file, line, column, start, end, startLine, endLine, signature, exported } = symbol;
  const row: SymbolRow = [
    storable(id.slice(file.length)),
    storable(name),
    kind,
    line,
    column,
    parent,
    start,
    end,
    startLine,
    endLine,
    storable(signature),
    Number(exported),
  ];
  for (const field in symbol) {
    const value = OWN_CELL.has(field) ? undefined : symbol[field as keyof CodeSymbol];
    if (value !== undefined) row[12] = { ...row[12], [field]: value };
  }
  return row;
}
