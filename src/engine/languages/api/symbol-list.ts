import { LineMap } from "../../base/line-map.ts";
import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";

const MAX_SIGNATURE = 200;

export interface Declaration {
  name: string;
  kind: SymbolKind;
  parent?: CodeSymbol;
  /** Goes before the name in the id when no parent stands in the file, as for a Go method. */
  qualifier?: string;
  nameStart: number;
  start: number;
  end: number;
  /** Where the body begins, which ends the signature. */
  bodyStart?: number;
  exported: boolean;
}

/** Collects one file's symbols and gives each an id that survives edits elsewhere in the file. */
export class SymbolList {
  readonly symbols: CodeSymbol[] = [];
  readonly lines: LineMap;
  readonly #path: string;
  readonly #text: string;
  readonly #uses = new Map<string, number>();

  constructor(path: string, text: string) {
    this.#path = path;
    this.#text = text;
    this.lines = new LineMap(text);
  }

  add({ name, kind, parent, qualifier, nameStart, start, end, bodyStart = end, exported }: Declaration): CodeSymbol {
    const head = this.#text.slice(start, Math.min(bodyStart, start + 4 * MAX_SIGNATURE));
    const symbol: CodeSymbol = {
      id: this.#unique(`${parent ? `${parent.id}.` : `${this.#path}#`}${qualifier ? `${qualifier}.` : ""}${name}`),
      name,
      kind,
      file: this.#path,
      line: this.lines.lineAt(nameStart),
      column: this.lines.columnAt(nameStart),
      parent: parent?.id ?? this.#path,
      start,
      end,
      startLine: this.lines.lineAt(start),
      endLine: this.lines.lineAt(Math.max(start, end - 1)),
      signature: head.replace(/\s+/g, " ").trim().slice(0, MAX_SIGNATURE),
      exported,
    };
    this.symbols.push(symbol);
    return symbol;
  }

  /** Stretches a symbol over a later overload. */
  extend(symbol: CodeSymbol, end: number): void {
    symbol.end = end;
    symbol.endLine = this.lines.lineAt(end - 1);
  }

  #unique(id: string): string {
    const count = (this.#uses.get(id) ?? 0) + 1;
    this.#uses.set(id, count);
    return count === 1 ? id : this.#unique(`${id}~${count}`);
  }
}
