/** Cuts SQL of any dialect into statements, and finds it in the strings of other languages. */
import { blank, type Span } from "../base/spans.ts";
import type { Lexed } from "./prose.ts";

export interface SqlToken extends Span {
  /** Without its quotes. */
  text: string;
  /** In lower case, and empty if it is quoted. */
  word: string;
  isName: boolean;
}

/** Fills the place of code inside a string. A word that holds it is no name. */
const COMPUTED = "«";
const TOKEN =
  /--.*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'?|\\?["`]([^"`\\\n]*)\\?["`]|(?<![\w\])])\[([A-Za-z_][\w ]*)\]|%(?:\(\w+\)|\[\d\])\w|[#$]?\{[^{}]*\}|(?:::|[:@$%])?[\p{L}\p{N}_«][\p{L}\p{N}_$«]*|\S/gu;
const HEADS =
  /(?:select\s|do\s+\$\$|insert\s+(?:\w+\s+){0,2}into\s|replace\s+into\s|update\s+\S+\s+(?:\w+\s+){0,2}set\s|delete\s+from\s|with\s+(?:recursive\s+)?\w+\s+as\s*\(|(?:create|alter|drop|truncate)\s+(?:or\s+replace\s+|\w+\s+)?(?:table|view|type|index|extension)\s)/i;
const STARTS_AS_SQL = new RegExp(String.raw`^(?:\s|\(|\\n|--.*\n)*(${HEADS.source})`, "i");
const OPENING = /^(?:[\p{L}@$]{0,3}#*("""|'''|["'`])|<<<\s*["']?(\w+)["']?)/u;
/** What stands between two strings that are one text: nothing, a sign that joins, or a value between two such signs. */
const JOINT = /^(?:([+.])(?:([\w$.>()[\]-]+?)\1)?)?$/;
const MAX_HEAD = 400;

/** A quick test, which spares most files a look at their strings. */
export const mayHoldSql = (text: string): boolean => HEADS.test(text);

/** `offset` is where `sql` begins in its file. */
export function statementsOf(sql: string, offset = 0): SqlToken[][] {
  const statements: SqlToken[][] = [[]];
  for (const { 0: written, 1: quoted, 2: bracketed, index } of sql.matchAll(TOKEN)) {
    if (written === ";") statements.push([]);
    if (written === ";" || written.startsWith("--") || written.startsWith("/*")) continue;
    const inner = quoted ?? bracketed;
    const text = inner ?? written;
    const start = offset + index + written.indexOf(text);
    const isName = /^[\p{L}_]/u.test(text) && !text.includes(COMPUTED);
    const word = inner === undefined ? text.toLowerCase() : "";
    statements.at(-1)?.push({ text, word, isName, start, end: start + text.length });
  }
  return statements.filter(({ length }) => length > 0);
}

/** The statements in a file's strings. Strings that are joined or interpolated count as one. */
export function statementsInStrings(lexed: Lexed): SqlToken[][] {
  const statements: SqlToken[][] = [];
  for (let at = 0; at < lexed.strings.length; at++) {
    const { start, end } = lexed.strings[at] as Span;
    const head = STARTS_AS_SQL.exec(lexed.text.slice(start, Math.min(end, start + MAX_HEAD)).replace(OPENING, ""))?.[1];
    // A sentence begins with one capital.
    if (!head || /^[A-Z][a-z]/.test(head)) continue;
    const { sql, last } = joinedFrom(lexed, at);
    at = last;
    if (/^([A-Z]|create|alter|drop|do)/.test(head) || /[*=?(]|\w,\s*\w.*\sfrom\s|\s(where|order by|limit)\s/s.test(sql))
      statements.push(...statementsOf(sql, start));
  }
  return statements;
}

/** Each character keeps its offset. */
function joinedFrom(lexed: Lexed, first: number): { sql: string; last: number } {
  const { text, strings } = lexed;
  let sql = "";
  let quote: string | undefined;
  let isOpen = false;
  for (let last = first; ; last++) {
    const { start, end } = strings[last] as Span;
    let piece = text.slice(start, end);
    const opening: RegExpExecArray | null = (isOpen ? /^\}/ : OPENING).exec(piece);
    if (!isOpen) quote = opening?.[1] ?? opening?.[2];
    const lead = opening?.[0].length ?? 0;
    piece = (isOpen ? COMPUTED : " ").repeat(lead) + piece.slice(lead);
    const hole = /[#$]?\{$/.exec(piece)?.[0] ?? "";
    const closing: number =
      quote !== undefined && piece.replace(/#+$/, "").endsWith(quote) ? piece.lastIndexOf(quote) : -1;
    isOpen = quote === undefined ? hole !== "" : closing < 0;
    const body = piece.slice(0, closing < 0 ? piece.length - hole.length : closing);
    sql += body.replace(/\\[nrt]|\\(?=')/g, blank).padEnd(piece.length, isOpen ? COMPUTED : " ");

    const next = strings[last + 1];
    const gap = next ? text.slice(end, next.start) : "";
    const mayJoin = next && !isOpen && gap.length <= MAX_HEAD;
    const joint = mayJoin ? JOINT.exec(lexed.spaced({ start: end, end: next.start }).replaceAll(" ", "")) : undefined;
    if (!next || !(isOpen || joint)) return { sql, last };
    sql += isOpen || joint?.[2] ? COMPUTED.repeat(gap.length) : blank(gap);
  }
}

/** The index of the last part of the dotted name that begins at `first`. */
export function lastPartOf(tokens: readonly SqlToken[], first: number): number {
  let at = first;
  while (tokens[at + 1]?.word === "." && tokens[at + 2]) at += 2;
  return at;
}
