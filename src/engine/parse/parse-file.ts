import { LineMap } from "../base/line-map.ts";
import type { Extract } from "../languages/language.ts";
import type { Problem } from "../model/graph.ts";
import { prepareText } from "../search/text-index.ts";
import { pack } from "../store/packing.ts";

const MAX_SYNTAX_ERRORS = 50;

/** A file's part of the index, already in the form in which it is stored. */
export interface ParsedFile {
  summary: { end: number; endLine: number; symbolCount: number; syntaxErrors: Problem[] };
  /** A JSON array. */
  names: string;
  symbols: Uint8Array;
  facts: Uint8Array;
  text: ReturnType<typeof prepareText>;
}

export function parseFile(extract: Extract, path: string, text: string): ParsedFile {
  const { symbols, facts, syntaxErrors } = extract(path, text);
  return {
    summary: {
      end: text.length,
      endLine: new LineMap(text).lineAt(Math.max(0, text.length - 1)),
      symbolCount: symbols.length,
      syntaxErrors: syntaxErrors.slice(0, MAX_SYNTAX_ERRORS),
    },
    names: JSON.stringify([...new Set(symbols.map((symbol) => symbol.name))]),
    symbols: pack(symbols),
    facts: pack(facts),
    text: prepareText(path, text, symbols),
  };
}
