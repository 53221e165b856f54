import { LineMap } from "../../base/line-map.ts";
import type { Extract } from "../../languages/api/language.ts";
import type { StoredExtraction } from "../store/extraction-table.ts";
import { pack, packNumbers, storable } from "../store/packing.ts";
import { symbolCells } from "../store/symbol-rows.ts";
import { type PreparedText, prepareText } from "../text/text-index.ts";
import { hideSecrets } from "./hide-secrets.ts";
import { stabiliseIds } from "./stable-ids.ts";

const MAX_PROBLEMS = 50;

/** A file's part of the index, already in the form in which it is stored. */
export interface ParsedFile extends StoredExtraction {
  text: PreparedText;
}

export function parseFile(extract: Extract, path: string, text: string): ParsedFile {
  const { symbols, facts, syntaxErrors, provides = [], gaps = [], searchText: searched = text } = extract(path, text);
  const searchText = hideSecrets(path, text, searched, symbols);
  stabiliseIds(symbols);
  const lines = new LineMap(text);
  return {
    summary: {
      end: text.length,
      endLine: lines.lineAt(Math.max(0, text.length - 1)),
      symbolCount: symbols.length,
      syntaxErrors: syntaxErrors.slice(0, MAX_PROBLEMS),
      gap: gaps[0],
      hidesText: searchText !== text || undefined,
    },
    symbols: symbolCells(symbols),
    facts: pack(facts),
    lines: packNumbers(Int32Array.from(lines.starts)),
    provides: [...new Set(provides.map(storable))],
    text: prepareText(path, searchText, symbols),
  };
}
