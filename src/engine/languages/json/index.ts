import { visit } from "jsonc-parser";
import type { Problem } from "../../model/graph.ts";
import { messageOf } from "../../syntax/json-errors.ts";
import type { Prose } from "../../syntax/prose.ts";
import { recordOfProse } from "../../syntax/record.ts";
import type { Extraction, Language } from "../api/language.ts";
import { SymbolList } from "../api/symbol-list.ts";

/** The parser is recursive. */
const MAX_DEPTH = 1000;
const MAX_ERRORS = 20;

export const language: Language = { loadExtractor: async () => extract };

function extract(path: string, text: string): Extraction {
  const list = new SymbolList(path, text);
  const syntaxErrors: Problem[] = [];
  const gaps: Problem[] = [];
  const report = (offset: number, message: string) => {
    if (syntaxErrors.length < MAX_ERRORS) syntaxErrors.push({ line: list.lines.lineAt(offset), message });
  };
  const keys: { name: string; start: number; end: number }[] = [];
  const prose: Prose = { comments: [], strings: [] };
  let depth = 0;
  const endValue = (offset: number, length: number) => {
    const key = keys.at(-1);
    if (key && depth === 1) key.end = offset + length;
  };
  const open = (offset: number) => {
    if (++depth > MAX_DEPTH) throw new RangeError(`Nested more than ${MAX_DEPTH} levels deep`, { cause: offset });
  };
  const close = (offset: number, length: number) => {
    depth--;
    endValue(offset, length);
  };

  try {
    visit(
      text,
      {
        onObjectBegin: open,
        onArrayBegin: open,
        onObjectEnd: close,
        onArrayEnd: close,
        onObjectProperty(name, start, length) {
          prose.strings.push({ start, end: start + length });
          if (depth === 1) keys.push({ name, start, end: start + length });
        },
        onLiteralValue(value, start, length) {
          if (typeof value === "string") prose.strings.push({ start, end: start + length });
          endValue(start, length);
        },
        onComment: (start, length) => void prose.comments.push({ start, end: start + length }),
        onError: (code, offset) => report(offset, messageOf(code)),
      },
      { allowTrailingComma: true, allowEmptyContent: true },
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    gaps.push({ line: list.lines.lineAt(Number(error.cause)), message: error.message });
  }
  for (const key of keys) if (key.name) list.add({ ...key, kind: "key", nameStart: key.start, exported: true });
  const record = recordOfProse(text, list.symbols, prose);
  return { symbols: list.symbols, facts: null, ...record, errorsAreExact: true, syntaxErrors, gaps };
}
