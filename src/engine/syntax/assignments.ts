/** Finds what a file assigns to a name, so that a rule can read `ENDPOINT` or `self.url` as the string behind it. */

import { type Span, spanAt } from "../base/spans.ts";
import { escapedForPattern } from "../base/words.ts";
import type { Token } from "../model/syntax.ts";
import type { Lexed } from "./prose.ts";

const MAX_VALUE = 600;
const JOINS = /^[+.%]$/;
/** Before the name of a keyword argument. */
const IN_LIST = /[(,]\s*$/;
const OF_OBJECT = /(\.|->)$/;

export interface Assignment {
  value: Span;
  /** As in `self.url = …`. */
  isToMember: boolean;
}

/** In source order. */
export function assignmentsTo(lexed: Lexed, name: string): Assignment[] {
  const pattern = new RegExp(String.raw`(?<!\w)${escapedForPattern(name)}(?::[ \w|]{1,40})?[ \t]*:?=(?![=>~])\s*`, "g");
  return [...lexed.text.matchAll(pattern)].flatMap(({ 0: head, index }) => {
    const before = lexed.text.slice(Math.max(0, index - 80), index);
    if (spanAt(lexed.comments, index) || spanAt(lexed.strings, index) || IN_LIST.test(before)) return [];
    const value = valueFrom(lexed, index + head.length);
    return value ? { value, isToMember: OF_OBJECT.test(before) } : [];
  });
}

/** The expression that begins at `start`, and ends with its statement. */
function valueFrom(lexed: Lexed, start: number): Span | undefined {
  let depth = 0;
  let last: Token | undefined;
  for (const token of lexed.tokensIn({ start, end: Math.min(start + MAX_VALUE, lexed.text.length) })) {
    const word = lexed.textOf(token);
    const isOnNewLine = last && lexed.text.slice(last.end, token.start).includes("\n");
    const isJoined = last && (JOINS.test(word) || JOINS.test(lexed.textOf(last)));
    const isEnd = token.kind === "close" || /^([;,]|as)$/.test(word) || (isOnNewLine && !isJoined);
    if (depth === 0 && isEnd) break;
    depth += Number(token.kind === "open") - Number(token.kind === "close");
    last = token;
  }
  return last && { start, end: last.end };
}
