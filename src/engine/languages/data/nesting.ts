import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import { scanProse } from "../../syntax/prose.ts";
import { recordOfProse } from "../../syntax/record.ts";
import type { Extraction } from "../api/language.ts";
import { SymbolList } from "../api/symbol-list.ts";

export interface Opening {
  name: string;
  kind?: SymbolKind;
  /** It lies inside the open symbols of lower levels. */
  level: number;
  start: number;
  nameStart?: number;
  signatureEnd: number;
}

/** Collects symbols whose end is only known when the next one begins, as with headings and indented keys. */
export class Nesting {
  /** The end of the last text that belongs to the open symbols. */
  reached = 0;
  readonly #list: SymbolList;
  readonly #open: { symbol: CodeSymbol; level: number }[] = [];

  constructor(path: string, text: string) {
    this.#list = new SymbolList(path, text);
  }

  get depth(): number {
    return this.#open.length;
  }

  get innermost(): CodeSymbol | undefined {
    return this.#open.at(-1)?.symbol;
  }

  open({ name, kind = "key", level, start, nameStart = start, signatureEnd }: Opening): void {
    this.closeFrom(level);
    const parent = this.innermost;
    const symbol = this.#list.add({ name, kind, parent, start, nameStart, end: signatureEnd, exported: true });
    this.#open.push({ symbol, level });
    this.reached = signatureEnd;
  }

  closeFrom(level: number): void {
    for (let last = this.#open.at(-1); last && last.level >= level; last = this.#open.at(-1)) {
      this.#list.extend(last.symbol, this.reached);
      this.#open.pop();
    }
  }

  /** All the symbols, once the text has ended. */
  closed(): CodeSymbol[] {
    this.closeFrom(-Infinity);
    return this.#list.symbols;
  }

  /** `prose` is as `scanProse` takes it. */
  finish(
    text: string,
    prose: RegExp,
    { searchText, isByLines }: { searchText?: string; isByLines?: boolean } = {},
  ): Extraction {
    const symbols = this.closed();
    const record = recordOfProse(text, symbols, scanProse(text, prose), { isByLines });
    return { symbols, facts: null, ...record, syntaxErrors: [], searchText };
  }
}

export interface Line {
  /** Without the white space around it. */
  content: string;
  indent: number;
  start: number;
  end: number;
  followsBlank: boolean;
}

/** The lines that are not blank. */
export function* linesOf(text: string): Generator<Line> {
  let followsBlank = true;
  for (let at = 0, next = 0; at < text.length; at = next) {
    next = text.indexOf("\n", at) + 1 || text.length;
    const rest = text.slice(at, next).trimStart();
    const [content, start] = [rest.trimEnd(), next - rest.length];
    if (content) yield { content, indent: start - at, start, end: start + content.length, followsBlank };
    followsBlank = !content;
  }
}
