/** Reads the values that rules care about from a parser's tokens: a string with computed parts, a list, a map. */
import type { Span } from "../base/spans.ts";
import { HOLE } from "../model/names.ts";
import type { Token } from "../model/syntax.ts";
import type { Lexed } from "./prose.ts";

/** `key: value`, `"key" => value` or `key = value`. An item of a list has no key. */
export interface Entry extends Span {
  key?: string;
  value: Span;
}

const OPENING_QUOTE = /^[\p{L}@$]{0,3}("""|'''|["'`])/u;
const HOLE_START = /([$#]?\{|\\\(|\$)$/;
/** After these, a value is one of several, or no string at all. */
const CHOICE = /^(\?|\?\?|\|\||&&|or|and|if|unless|=>|[=!]==?)$/;
const PLACEHOLDER = /%(\(\w+\))?[sdv]|\{\w*\}/g;

/**
 * The text of a string that may be interpolated, joined or formatted, with `HOLE` for each computed part. Nothing for a
 * value that has no fixed part.
 */
export function textAt(lexed: Lexed, span: Span): string | undefined {
  const whole = lexed.literalAt(span);
  if (whole !== undefined) return whole;
  const tokens = lexed.tokensIn(span);
  const word = (at: number) => (tokens[at] && tokens[at].kind !== "string" ? lexed.textOf(tokens[at]) : "");
  const parts: string[] = [];
  let depth = 0;
  for (let at = 0; at < tokens.length; at++) {
    const { kind } = tokens[at] as Token;
    if (kind === "string") {
      const { text, last } = stringFrom(lexed, tokens, at);
      at = last;
      if (depth > 0) continue;
      const isFormatted = word(at + 1) === "%" || (word(at + 1) === "." && word(at + 2) === "format");
      if (isFormatted) return parts.join("") + text.replace(PLACEHOLDER, HOLE);
      parts.push(text);
    } else if (depth === 0 && CHOICE.test(word(at))) return undefined;
    else if (!/^[+.~]$/.test(word(at)) && parts.at(-1) !== HOLE) parts.push(HOLE);
    depth += Number(kind === "open") - Number(kind === "close");
  }
  return parts.some((part) => part !== HOLE) ? parts.join("") : undefined;
}

/** The whole of the string that opens at `start`, with the code in its holes, if it ends before `limit`. */
export function stringAt(lexed: Lexed, start: number, limit: number): Span | undefined {
  const tokens = lexed.tokensIn({ start, end: Math.min(limit, lexed.text.length) });
  const last = tokens[0]?.kind === "string" ? tokens[stringFrom(lexed, tokens, 0).last] : undefined;
  return last?.kind === "string" ? { start, end: last.end } : undefined;
}

/** The string that begins at `tokens[first]`, whose pieces the code in its holes parts. */
function stringFrom(lexed: Lexed, tokens: Token[], first: number): { text: string; last: number } {
  const written = lexed.textOf(tokens[first] as Token);
  const [opener, quote] = OPENING_QUOTE.exec(written) ?? [];
  const literal = lexed.literalAt(tokens[first] as Token);
  if (literal !== undefined || !opener || !quote) return { text: literal ?? HOLE, last: first };
  let text = written.slice(opener.length).replace(HOLE_START, "");
  for (let at = first + 1; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.kind !== "string" || lexed.literalAt(token) !== undefined) continue;
    const piece = lexed.textOf(token).replace(/^([!:][^}]*)?\}/, "");
    if (piece.endsWith(quote)) return { text: text + HOLE + piece.slice(0, -quote.length), last: at };
    text += HOLE + piece.replace(HOLE_START, "");
  }
  return { text: text + HOLE, last: tokens.length - 1 };
}

/** What the list or map that is written at `span` holds. Nothing if no such literal begins there. */
export function entriesAt(lexed: Lexed, span: Span): Entry[] | undefined {
  const tokens = lexed.tokensIn(span);
  const open = tokens[0] && lexed.textOf(tokens[0]) === "array" ? 1 : 0;
  if (tokens[open]?.kind !== "open") return undefined;
  let next = open;
  return lexed.itemsAt(tokens, open).map((item) => {
    while ((tokens[next] as Token).start < item.start) next++;
    // Ruby writes `:key => value`.
    const at = lexed.textOf(tokens[next] as Token) === ":" ? next + 1 : next;
    const [key, sign, value] = tokens.slice(at, at + 3);
    if (!key || !sign || !value || value.start >= item.end || !/^(:|=>?)$/.test(lexed.textOf(sign)))
      return { ...item, value: item };
    return { ...item, key: lexed.literalAt(key) ?? lexed.textOf(key), value: { start: value.start, end: item.end } };
  });
}
