import { LineMap } from "../../base/line-map.ts";
import type { Extract } from "../../languages/api/language.ts";
import type { CodeSymbol, Problem } from "../../model/graph.ts";
import type { SyntaxDetail } from "../../model/syntax.ts";
import { findNames } from "../names/extract.ts";
import type { StoredExtraction } from "../store/extraction-table.ts";
import { packNames } from "../store/name-rows.ts";
import { pack, packNumbers, storable } from "../store/packing.ts";
import { packSymbols } from "../store/symbol-rows.ts";
import { packSyntax } from "../store/syntax-rows.ts";
import { type PreparedText, prepareText } from "../text/text-index.ts";
import { factsWithoutSecrets, hideSecrets } from "./hide-secrets.ts";
import { stabiliseIds } from "./stable-ids.ts";

const MAX_PROBLEMS = 50;

/** A file's part of the index, already in the form in which it is stored. */
export interface ParsedFile extends StoredExtraction {
  text: PreparedText;
}

/** All that a parser can tell of one text. */
export interface ReadSyntax extends SyntaxDetail {
  /** The text's symbols, with the ids that the index would give them. `symbols` and `headers` follow their order. */
  declared: CodeSymbol[];
  syntaxErrors: Problem[];
  /** Otherwise the parser may miss an error, or stumble over valid code. */
  errorsAreExact: boolean;
  /** Where the parser gave up for another reason than a syntax error. */
  gaps: Problem[];
}

export function parseDetail(extract: Extract, path: string, text: string): ReadSyntax {
  const extraction = extract(path, text);
  const { symbols, detail, syntaxErrors, errorsAreExact = false, gaps = [] } = extraction;
  const read = { ...detail(), declared: symbols, syntaxErrors, errorsAreExact, gaps };
  findNames(path, text, extraction);
  while (read.headers.length < symbols.length) read.headers.push([]);
  hideSecrets(path, text, text, symbols);
  stabiliseIds(symbols);
  return read;
}

export function parseFile(extract: Extract, path: string, text: string): ParsedFile {
  const extraction = extract(path, text);
  const namesOfFile = findNames(path, text, extraction);
  const { symbols, facts, syntax, syntaxErrors, provides = [], gaps = [], searchText: searched = text } = extraction;
  const searchText = hideSecrets(path, text, searched, symbols, syntax);
  stabiliseIds(symbols);
  const names = namesOfFile();
  const lines = new LineMap(text);
  return {
    summary: {
      end: text.length,
      endLine: lines.lineAt(Math.max(0, text.length - 1)),
      symbolCount: symbols.length,
      syntaxErrors: syntaxErrors.slice(0, MAX_PROBLEMS),
      gap: gaps[0],
      hidesText: searchText !== text || undefined,
      hasNames: names && true,
    },
    symbols: packSymbols(symbols),
    symbolNames: [...new Set(symbols.map(({ name }) => storable(name)))],
    facts: pack(factsWithoutSecrets(facts, searched, searchText)),
    syntax: packSyntax(syntax),
    names: names && packNames(path, names),
    lines: packNumbers(Int32Array.from(lines.starts)),
    provides: [...new Set(provides.map(storable))],
    text: prepareText(path, searchText, symbols, syntax.symbols),
  };
}
