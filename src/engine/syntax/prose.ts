/** A text with its comments and strings told apart from its code, which can then be cut into words and signs. */
import { firstEndingAfter, forEachStretch, type Span, spanAt } from "../base/spans.ts";
import type { Token } from "../model/syntax.ts";

/** What a parser found that is not code. The lists may be in any order. */
export interface Prose {
  comments: Span[];
  strings: Span[];
  /** The code inside strings, which may hold strings again. */
  holes?: Span[];
}

/** `>` always stands alone, since `>>` may close two lists. A backslash that only joins two lines is passed over. */
const TOKEN =
  /\\\r?\n|([\p{ID_Start}_$][\p{ID_Continue}$]*)|\d(?:\w|\.(?=\d))*|\.\.\.?|[=!]==?|[-=]>|<=|::|\+\+|--|&&|\|\||\?\?|[-+*/%|^:]=|\S/gu;
const QUOTED = /^([\p{L}@$]*)#*("""+|'''|["'`])([\s\S]*)\2#*$|^\[(=*)\[([\s\S]*)\]\4\]$/u;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** For a language without a grammar. `pattern` is global, and matches each comment, as its first group, and each string. */
export function scanProse(text: string, pattern: RegExp): Prose {
  const prose: Prose = { comments: [], strings: [] };
  for (const { 0: found, 1: comment, index: start } of text.matchAll(pattern)) {
    (comment === undefined ? prose.strings : prose.comments).push({ start, end: start + found.length });
  }
  return prose;
}

export class Lexed {
  readonly text: string;
  readonly comments: Span[];
  readonly strings: Span[];

  constructor(text: string, { comments, strings, holes }: Prose) {
    this.text = text;
    this.comments = inOrder(comments.map((comment) => withoutLineEnd(text, comment)));
    this.strings = holes ? around(strings, holes, this.comments, text.length) : inOrder(strings);
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** The tokens that are written in `span`, whose ends lie in code. */
  tokensIn({ start, end }: Span): Token[] {
    const tokens: Token[] = [];
    let nextComment = firstEndingAfter(this.comments, start);
    let nextString = firstEndingAfter(this.strings, start);
    for (let at = start; at < end; ) {
      const comment = this.comments[nextComment];
      const string = this.strings[nextString];
      const prose = comment && (!string || comment.start <= string.start) ? comment : string;
      this.#lex(at, Math.min(prose?.start ?? end, end), tokens);
      if (!prose || prose.start >= end) break;
      if (prose === comment) nextComment++;
      else {
        tokens.push({ start: prose.start, end: prose.end, kind: "string" });
        nextString++;
      }
      at = Math.max(at, prose.end);
    }
    return tokens;
  }

  /** The tokens of `span` joined by single spaces, without a comma that ends a list. */
  spaced(span: Span, leftOut?: Span): string {
    const words = this.tokensIn(span).flatMap((token) => (token.start === leftOut?.start ? [] : this.textOf(token)));
    return words.filter((word, at) => word !== "," || !/^[)\]}>]$/.test(words[at + 1] ?? "")).join(" ");
  }

  /** The name that `span` begins with, without what follows it in brackets: `shelf.Crate` for `shelf.Crate<Book>(2)`. */
  nameIn(span: Span): string {
    const words = this.tokensIn(span).map((token) => this.textOf(token));
    const end = words.findIndex((word, at) => at > 0 && /^[([{<]$/.test(word));
    return words.slice(0, end < 0 ? undefined : end).join("");
  }

  /** What commas part in the brackets that open at `tokens[open]`. For lists that the grammar leaves as bare tokens. */
  itemsAt(tokens: Token[], open: number): Span[] {
    const items: Span[] = [];
    let item: Span | undefined;
    let depth = 0;
    for (const token of tokens.slice(open + 1)) {
      if (token.kind === "open") depth++;
      if (token.kind === "close" && depth-- === 0) break;
      if (depth === 0 && this.textOf(token) === ",") item = undefined;
      else if (item) item.end = token.end;
      else {
        item = { start: token.start, end: token.end };
        items.push(item);
      }
    }
    return items;
  }

  /** The value of `span`, if it is one string without interpolation. */
  literalAt(span: Span): string | undefined {
    const string = spanAt(this.strings, span.start);
    if (string?.start !== span.start || string.end !== span.end) return undefined;
    const written = this.textOf(span);
    const [, prefix = "", , body, , bracketed] = QUOTED.exec(written) ?? [];
    if (body === undefined) return bracketed;
    const isRaw = /[rR@]/.test(prefix) || written.endsWith("#");
    return isRaw ? body : body.replace(/\\([nrt\\"'`$])/g, (_, sign: string) => ESCAPED[sign] ?? sign);
  }

  #lex(start: number, end: number, tokens: Token[]): void {
    if (start >= end) return;
    const code = this.text.slice(start, end);
    TOKEN.lastIndex = 0;
    for (let found = TOKEN.exec(code); found; found = TOKEN.exec(code)) {
      const { 0: sign, 1: name, index } = found;
      if (sign.endsWith("\n")) continue;
      const kind = name ? "name" : "([{".includes(sign) ? "open" : ")]}".includes(sign) ? "close" : "other";
      tokens.push({ start: start + index, end: start + index + sign.length, kind });
    }
  }
}

const inOrder = (spans: Span[]): Span[] =>
  spans.map(({ start, end }) => ({ start, end })).sort((a, b) => a.start - b.start);

function withoutLineEnd(text: string, { start, end }: Span): Span {
  let last = end;
  while (last > start && (text[last - 1] === "\n" || text[last - 1] === "\r")) last--;
  return { start, end: last };
}

/** What is left of `strings` around their holes. Of two that are equal, a string lies in a hole, and a comment in a string. */
function around(strings: Span[], holes: Span[], comments: Span[], length: number): Span[] {
  const left: Span[] = [];
  forEachStretch(holes.concat(strings, comments), length, (owner, start, end) => {
    if (owner >= holes.length && owner < holes.length + strings.length) left.push({ start, end });
  });
  return left;
}
