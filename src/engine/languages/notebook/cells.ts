/**
 *     { "cell_type": "code", "source": ["def trend(rows):\n", "    return smooth(rows)"] }
 *
 * Joins a notebook's code cells into one program, and remembers where each character stands in the file.
 */

import { findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";
import { blank } from "../../base/spans.ts";
import { messageOf } from "../../syntax/json-errors.ts";

export interface Notebook {
  code: string;
  /** For each offset in `code`, the offset in the file. */
  offsets: number[];
  /** `number` counts cells of every type from 1. The offsets are those of `code`. */
  cells: { number: number; start: number; end: number }[];
  /** The file with all but the cells' sources blanked. */
  sources: string;
  errors: { at: number; message: string }[];
  /** Code in another language. */
  unread: { at: number; message: string }[];
}

/** Cell magics whose body is still Python. */
const FOREIGN_CELL = /^\s*%%(?!time\b|timeit\b|capture\b|prun\b)/;
const TIMED_LINE = /^([ \t]*)%time(?:it)? +(?=[a-zA-Z_])/gm;
/** `%magic`, `!command`, `name = !command` and `name?`. */
const IPYTHON_LINE = /^([ \t]*(?:\w+ *= *)?)(?:%%?[a-zA-Z].*|![^=\n].*|\??[\w.]+\?{1,2} *$|\?[\w.]+ *$)/gm;

/** Python of the same length. */
const asPython = (source: string): string =>
  source
    .replace(TIMED_LINE, (whole, indent) => `${indent}0;`.padEnd(whole.length))
    .replace(IPYTHON_LINE, (whole, lead) => `${lead}0`.padEnd(whole.length));

export function readNotebook(text: string): Notebook {
  const parseErrors: ParseError[] = [];
  const root = parseTree(text, parseErrors, { allowEmptyContent: true });
  const at = (node: Node | undefined, ...path: string[]) => node && findNodeAtLocation(node, path);
  const errors = parseErrors.map(({ offset, error }) => ({
    at: offset,
    message: messageOf(error),
  }));
  const notebook: Notebook = { code: "", offsets: [], cells: [], sources: "", errors, unread: [] };
  const language = at(root, "metadata", "kernelspec", "language") ?? at(root, "metadata", "language_info", "name");
  const isPython = !language || /python/i.test(String(language.value));
  if (!isPython) notebook.unread.push({ at: 0, message: "Only notebooks in Python are read" });
  if (root && !at(root, "cells")) notebook.unread.push({ at: 0, message: "Only notebooks of format 4 are read" });

  for (const [index, cell] of (at(root, "cells")?.children ?? []).entries()) {
    const source = at(cell, "source");
    if (!source) continue;
    const written = text.slice(source.offset, source.offset + source.length);
    notebook.sources += blank(text.slice(notebook.sources.length, source.offset)) + written.replace(/\\./g, "  ");
    if (!isPython || at(cell, "cell_type")?.value !== "code") continue;
    const strings = (source.children ?? [source]).filter(({ type }) => type === "string");
    const code = strings.map(({ value }) => value).join("");
    if (FOREIGN_CELL.test(code)) notebook.unread.push({ at: source.offset, message: "This cell is not Python" });
    else if (code.trim()) addCell(notebook, index + 1, code, strings, text);
  }
  return notebook;
}

function addCell(notebook: Notebook, number: number, code: string, strings: Node[], text: string): void {
  const start = notebook.code.length;
  notebook.cells.push({ number, start, end: start + code.length });
  notebook.code += `${asPython(code)}\n`;
  let at = 0;
  for (const { offset, value } of strings) {
    at = offset + 1;
    for (let left = value.length; left > 0; left--) {
      notebook.offsets.push(at);
      at += text[at] !== "\\" ? 1 : text[at + 1] === "u" ? "\\u0000".length : 2;
    }
  }
  notebook.offsets.push(at);
}
