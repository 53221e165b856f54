/** A notebook is one Python module. Each code cell is a symbol, so that every id and every caller names its cell. */
import { LineMap } from "../../base/line-map.ts";
import { Collector } from "../../resolve/extract/collector.ts";
import { finish } from "../../resolve/extract/finish.ts";
import type { Facts } from "../../resolve/facts.ts";
import { bundledGrammar } from "../../resolve/language.ts";
import { loadGrammar, type Parse } from "../../syntax/tree-sitter/parse.ts";
import { recordOfTree } from "../../syntax/tree-sitter/walk.ts";
import type { Extraction, Language } from "../api/language.ts";
import { HANDLERS } from "../python/index.ts";
import { readModule } from "../python/statements.ts";
import { syntax } from "../python/syntax.ts";
import { readNotebook } from "./cells.ts";
import { recordInFile } from "./record.ts";

export const language: Language<Facts> = {
  async loadExtractor() {
    const parse = await loadGrammar(bundledGrammar("python"));
    return (path, text) => extract(parse, path, text);
  },
};

function extract(parse: Parse, path: string, text: string): Extraction<Facts> {
  const { code, offsets, cells, sources, errors, unread } = readNotebook(text);
  const { root, ...parsed } = parse(code, code);
  const file = new Collector(path, code, root, HANDLERS);
  readModule(file, () => {
    let next = 0;
    for (const { number, start, end } of cells) {
      const node = root.spanning(start, end);
      const body = root.spanning(start + (/^\s*.*/.exec(node.text)?.[0].length ?? 0));
      file.declare({ node, name: node, label: `cell${number}`, kind: "module", body, exported: false }, () => {
        while ((root.children[next]?.start ?? Infinity) < end) file.visit(root.children[next++]);
      });
    }
  });

  const record = recordOfTree(syntax, code, { root, ...parsed }, file.list.symbols, file.declarations);

  // All that is shown to a user moves from the joined cells to the file as it is saved.
  const lines = new LineMap(text);
  const inFile = (offset: number) => offsets[Math.min(offset, offsets.length - 1)] ?? 0;
  const { facts, list } = file;
  facts.nameStarts = facts.nameStarts.map(inFile);
  for (const site of [...facts.uses, ...facts.imports]) site.at = inFile(site.at);
  for (const site of facts.imports) site.line = lines.lineAt(site.at);
  for (const [position, symbol] of list.symbols.entries()) {
    const [start, end, nameStart] = [inFile(symbol.start), inFile(symbol.end), facts.nameStarts[position] as number];
    Object.assign(symbol, { start, end, startLine: lines.lineAt(start), endLine: lines.lineAt(end) });
    Object.assign(symbol, { line: lines.lineAt(nameStart), column: lines.columnAt(nameStart) });
  }

  const located = ({ at, message }: { at: number; message: string }) => ({ line: lines.lineAt(at), message });
  // IPython accepts more than Python does, so what the grammar cannot read need not be an error.
  const misread = [...parsed.gaps, ...parsed.errors].map(({ at, message }) => ({ at: inFile(at), message }));
  return {
    symbols: list.symbols,
    ...finish(file),
    ...recordInFile(record, code, inFile),
    syntaxErrors: errors.map(located),
    gaps: [...unread, ...misread].map(located),
    searchText: sources.padEnd(text.length),
  };
}
