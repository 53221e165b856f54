// Code as a formatter cannot change it. These two have the same canonical tokens:
//   f('a', b)        f(
//                      "a", b, // why
//                    );
import { firstEndingAfter, type Span, spanAt } from "../base/spans.ts";
import type { Token } from "../model/syntax.ts";
import type { Lexed } from "./prose.ts";

/** What a parser knows of how a file is laid out. The lists may be in any order. */
export interface Layout {
  /** Where statements end, in a language that needs no semicolon. */
  statementEnds?: number[];
  /** The blocks that indentation marks. */
  blocks?: Span[];
  /** For a language whose blocks no parser has found: each line is a statement, and each step in opens a block. */
  isByLines?: boolean;
  /** Expressions that need no parentheses where they stand. */
  bare?: Span[];
  /** Lists whose last comma counts, such as the tuple `(a,)`. */
  tuples?: Span[];
  /** What is one token, whatever signs it holds. */
  words?: Span[];
  /** Text in markup, where any run of white space means the same. */
  markup?: Span[];
  /** A string means the same between either kind of quote. */
  quotesAreAlike?: boolean;
}

const END = ";";
const MARKS = [END, "<out>", "<in>"];
const CLOSER_OF: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** The tokens of `span`, or of the whole text, as no formatter and no comment can change them. */
export function canonicalTokens(text: string, tokens: readonly Token[], span?: Span): string[] {
  const inside = span ? tokensIn(tokens, span) : tokens;
  const isWritten = ({ kind, canonical }: Token) => kind !== "layout" && canonical !== "";
  return inside
    .slice(inside.findIndex(isWritten), inside.findLastIndex(isWritten) + 1)
    .map(({ start, end, canonical }) => canonical ?? text.slice(start, end))
    .filter((word) => word !== "");
}

/** The tokens that lie in `span`. */
export const tokensIn = (tokens: readonly Token[], { start, end }: Span): Token[] =>
  tokens.slice(firstEndingAfter(tokens, start), firstEndingAfter(tokens, end));

/** The first bracket that closes nothing or the wrong thing, or else the last that stays open. Nothing if they balance. */
export function unbalancedBracket(text: string, tokens: readonly Token[]): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.kind === "open") open.push(token);
    if (token.kind !== "close") continue;
    const opener = open.pop();
    if (!opener || CLOSER_OF[text.charAt(opener.start)] !== text.charAt(token.start)) return token;
  }
  return open.at(-1);
}

export function tokensOf(lexed: Lexed, layout: Layout): Token[] {
  const { text } = lexed;
  const written = joinWords(lexed.tokensIn({ start: 0, end: text.length }), layout.words ?? []);
  const markup = (layout.markup ?? []).toSorted((a, b) => a.start - b.start);
  for (const token of written) {
    if (token.kind !== "string") continue;
    const string = lexed.textOf(token);
    const canonical = spanAt(markup, token.start) ? string.trim().replace(/\s+/g, " ") : plainString(string, layout);
    if (canonical !== string) token.canonical = canonical;
  }
  markLastCommas(text, written, layout.tuples ?? []);
  for (const span of layout.bare ?? []) markParentheses(text, written, span);
  return withMarks(text, written, layout.isByLines ? marksByLines(text, written) : marksOf(layout));
}

function joinWords(tokens: Token[], words: Span[]): Token[] {
  const sorted = words.toSorted((a, b) => a.start - b.start);
  const joined: Token[] = [];
  for (const token of tokens) {
    const word = token.kind === "string" ? undefined : spanAt(sorted, token.start);
    const last = joined.at(-1);
    if (word && last && last.kind !== "string" && last.start >= word.start && last.end === token.start) {
      last.end = token.end;
      last.kind = "other";
    } else joined.push(word && token.kind !== "name" ? { ...token, kind: "other" } : token);
  }
  return joined;
}

function plainString(string: string, { quotesAreAlike }: Layout): string {
  const plain = string.replaceAll("\r\n", "\n");
  const [, prefix = "", quote, body = ""] = (quotesAreAlike && /^(\p{L}*)('''|"""|'|")([\s\S]*)\2$/u.exec(plain)) || [];
  if (!quote) return plain;
  const unquoted = body.replace(/\\(\\|["'])/g, (whole, sign: string) => (sign === "\\" ? whole : sign));
  return `${prefix}"${unquoted}"`;
}

function markLastCommas(text: string, tokens: Token[], tuples: Span[]): void {
  const tupleEnds = new Set(tuples.map(({ end }) => end));
  const signOf = (token?: Token) => (token && token.end - token.start === 1 ? text[token.start] : undefined);
  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1];
    if (signOf(token) !== "," || token.kind === "string" || !next || tupleEnds.has(next.end)) continue;
    const followsItem = signOf(tokens[at - 1]) !== "," && tokens[at - 1]?.kind !== "open";
    if (followsItem && (next.kind === "close" || signOf(next) === ">")) token.canonical = "";
  }
}

function markParentheses(text: string, tokens: Token[], { start, end }: Span): void {
  const before = tokens[firstEndingAfter(tokens, start) - 1];
  const next = firstEndingAfter(tokens, end);
  const after = tokens[tokens[next]?.canonical === "" && tokens[next]?.kind === "other" ? next + 1 : next];
  if (before?.kind !== "open" || after?.kind !== "close" || text[before.start] !== "(") return;
  before.canonical = "";
  after.canonical = "";
}

const mark = (at: number, canonical: string): Token => ({ start: at, end: at, kind: "layout", canonical });

const marksOf = ({ statementEnds = [], blocks = [] }: Layout): Token[] =>
  [
    ...statementEnds.map((at) => mark(at, END)),
    ...blocks.flatMap(({ start, end }) => [mark(start, "<in>"), mark(end, "<out>")]),
  ].sort((a, b) => a.start - b.start);

function marksByLines(text: string, tokens: Token[]): Token[] {
  const marks: Token[] = [];
  const indents = [0];
  let depth = 0;
  let previousEnd = 0;
  for (const { start, end, kind } of tokens) {
    const lineStart = text.slice(previousEnd, start).lastIndexOf("\n") + 1;
    if (depth === 0 && lineStart > 0) {
      const indent = start - previousEnd - lineStart;
      marks.push(mark(previousEnd, END));
      for (; indent < (indents.at(-1) as number); indents.pop()) marks.push(mark(start, "<out>"));
      if (indent > (indents.at(-1) as number)) {
        indents.push(indent);
        marks.push(mark(start, "<in>"));
      }
    }
    depth = Math.max(0, depth + Number(kind === "open") - Number(kind === "close"));
    previousEnd = end;
  }
  return marks;
}

/** Puts each mark before the first token that starts at or after it. A semicolon beside a statement's end gives way to it. */
function withMarks(text: string, written: Token[], marks: Token[]): Token[] {
  const tokens: Token[] = [];
  const isEnd = (token?: Token) => token?.kind === "layout" && token.canonical === END;
  const isSemicolon = (token?: Token): token is Token => token?.kind === "other" && text[token.start] === ";";
  function add(token: Token): void {
    const last = tokens.at(-1);
    if (isEnd(token) && isSemicolon(last)) Object.assign(last, { kind: "layout", canonical: END });
    else if (isEnd(last) && isSemicolon(token)) tokens.push({ ...token, canonical: "" });
    else if (!isEnd(last) || !isEnd(token)) tokens.push(token);
  }
  let next = 0;
  // A grammar may count the comments after a block as part of it, so only the gap between tokens tells a mark's place.
  function addMarksUpTo(offset: number): void {
    const first = next;
    while ((marks[next]?.start ?? Infinity) <= offset) next++;
    if (next === first) return;
    const signs = marks.slice(first, next).map(({ canonical }) => canonical as string);
    for (const sign of signs.sort((a, b) => MARKS.indexOf(a) - MARKS.indexOf(b)))
      add(mark(tokens.at(-1)?.end ?? 0, sign));
  }
  for (const token of written) {
    addMarksUpTo(token.start);
    add(token);
  }
  addMarksUpTo(text.length);
  return tokens;
}
