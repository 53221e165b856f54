/** A file's syntax record in the form in which it is stored: spans as distances, and nothing for what is empty. */
import type { Span } from "../../base/spans.ts";
import type { FileSyntax, SymbolSyntax } from "../../model/syntax.ts";
import { pack, unpack } from "./packing.ts";

type SymbolRow = [
  branches?: number,
  modifiers?: string,
  commentStart?: number,
  bases?: string[] | 0,
  attributesStart?: number,
  decorators?: SymbolSyntax["decorators"] | 0,
];

interface Packed extends Omit<FileSyntax, "comments" | "strings" | "symbols"> {
  comments: number[];
  strings: number[];
  symbols: SymbolRow[];
}

export function packSyntax({ comments, strings, symbols, ...rest }: FileSyntax): Uint8Array {
  const packed: Packed = {
    ...rest,
    comments: distancesOf(comments),
    strings: distancesOf(strings),
    symbols: symbols.map(rowOf),
  };
  return pack(packed);
}

export function unpackSyntax(sealed: unknown): FileSyntax {
  const { comments, strings, symbols, ...rest } = unpack<Packed>(sealed);
  return { ...rest, comments: spansOf(comments), strings: spansOf(strings), symbols: symbols.map(symbolOf) };
}

function distancesOf(spans: Span[]): number[] {
  const distances: number[] = [];
  let at = 0;
  for (const { start, end } of spans) {
    distances.push(start - at, end - start);
    at = end;
  }
  return distances;
}

function spansOf(distances: number[]): Span[] {
  const spans: Span[] = [];
  for (let index = 0, end = 0; index < distances.length; index += 2) {
    const start = end + (distances[index] as number);
    end = start + (distances[index + 1] as number);
    spans.push({ start, end });
  }
  return spans;
}

/** Offsets are stored one higher, so that 0 can mean none. */
function rowOf({ branches, modifiers, commentStart = -1, bases, attributesStart = -1, decorators }: SymbolSyntax) {
  const row: SymbolRow = [
    branches,
    modifiers.join("\n"),
    commentStart + 1,
    bases.length > 0 ? bases : 0,
    attributesStart + 1,
    decorators.length > 0 ? decorators : 0,
  ];
  while (row.length > 0 && !row.at(-1)) row.pop();
  return row;
}

const symbolOf = ([branches = 0, modifiers, commentStart, bases, attributesStart, decorators]: SymbolRow) => ({
  branches,
  modifiers: modifiers ? modifiers.split("\n") : [],
  commentStart: commentStart ? commentStart - 1 : undefined,
  bases: bases || [],
  attributesStart: attributesStart ? attributesStart - 1 : undefined,
  decorators: decorators || [],
});
