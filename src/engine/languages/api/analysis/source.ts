/** One indexed file as an analysis reads it: its symbols, its syntax record, and the tokens that the record leaves. */
import { LineMap } from "../../../base/line-map.ts";
import { type Span, spanAt } from "../../../base/spans.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { FileSyntax } from "../../../model/syntax.ts";
import { Lexed } from "../../../syntax/prose.ts";

const LOOKAHEAD_CHARS = 400;
const LETTER = /[\w$]/;

export class Source {
  readonly path: string;
  readonly text: string;
  readonly symbols: readonly CodeSymbol[];
  readonly syntax: FileSyntax;
  #lines: LineMap | undefined;
  #lexed: Lexed | undefined;

  constructor(path: string, text: string, symbols: readonly CodeSymbol[], syntax: FileSyntax) {
    this.path = path;
    this.text = text;
    this.symbols = symbols;
    this.syntax = syntax;
  }

  get lines(): LineMap {
    this.#lines ??= new LineMap(this.text);
    return this.#lines;
  }

  get hasShebang(): boolean {
    return this.syntax.directives[0]?.startsWith("#!/") === true;
  }

  /** Whether it has a function or method of this name. */
  declares(name: string): boolean {
    return this.symbols.some((each) => each.name === name && (each.kind === "function" || each.kind === "method"));
  }

  nameStartOf({ line, column }: CodeSymbol): number {
    return (this.lines.startOf(line) ?? 0) + column - 1;
  }

  /** The text of each token. A string is one token, with its quotes. */
  tokensIn(span: Span): string[] {
    this.#lexed ??= new Lexed(this.text, this.syntax);
    return this.#lexed.tokensIn(span).map(({ start, end }) => this.text.slice(start, end));
  }

  /** The tokens of a declaration that follow its name. */
  tokensAfterName(symbol: CodeSymbol): string[] {
    return this.tokensIn({ start: this.nameStartOf(symbol) + symbol.name.length, end: symbol.end });
  }

  /** The first few tokens from an offset on. */
  tokensFrom(start: number): string[] {
    return this.tokensIn({ start, end: Math.min(start + LOOKAHEAD_CHARS, this.text.length) });
  }

  /** Where `code` starts a token, outside comments and strings. */
  placesOf(code: string): number[] {
    const { text, syntax } = this;
    const places: number[] = [];
    for (let at = text.indexOf(code); at >= 0; at = text.indexOf(code, at + 1)) {
      if (!LETTER.test(text[at - 1] ?? "") && !spanAt(syntax.comments, at) && !spanAt(syntax.strings, at))
        places.push(at);
    }
    return places;
  }

  /** For each call of one of these names, the first few tokens between its parentheses. */
  argumentsOf(...names: string[]): string[][] {
    return names.flatMap((name) =>
      this.placesOf(name).flatMap((at) => {
        const [open, ...rest] = this.tokensFrom(at + name.length);
        let depth = 1;
        const end = rest.findIndex((token) => (token === "(" ? ++depth : token === ")" ? --depth : depth) === 0);
        return open === "(" ? [end < 0 ? rest : rest.slice(0, end)] : [];
      }),
    );
  }

  /** Whether its top level calls something for the effect. An assignment does not count, nor what `passedOver` opens. */
  runsCalls(passedOver: string[] = []): boolean {
    return this.syntax.statements.some((statement) => {
      const tokens = this.tokensIn(statement);
      if (passedOver.includes(tokens[0] ?? "")) return statement.isMainGuard;
      return tokens.find((token) => token === "(" || token === "=") === "(";
    });
  }
}
