/** The names that a file writes, and how: the graph misses some uses, such as a member of a value of unknown type. */
import { EMPTY_HASH, hashText, hashWith } from "../../base/digest.ts";
import { forEachStretch, type Span } from "../../base/spans.ts";
import type { Source } from "../../languages/api/analysis/source.ts";

/** A name stands alone, after `.`, after `::`, or in a string. */
export const FORM = { bare: 0, member: 1, path: 2, string: 3 };
/** The `place` of a name that is all of its string. */
export const WHOLE_STRING = -1;

export interface Mention {
  name: number;
  form: number;
  /** In code, its line. In a string, the hash of the word before it in a path. */
  place: number;
}

/** Four numbers for each mention: the position of the symbol around it or -1, then its `Mention`. */
export type PackedMentions = Int32Array;

/** FNV-1a, cut to a small integer. A collision can only keep a symbol alive. */
export const hashOf = (text: string, start = 0, end = text.length): number =>
  hashText(text, EMPTY_HASH, start, end) >> 2;

const JOINS_PATH = /[.:#/]/;
const NEWLINE = 10;
const DOT = 46;
const COLON = 58;
const SPACE = 32;
const IS_ASCII_LETTER = Uint8Array.from({ length: 128 }, (_, unit) => Number(/\w/.test(String.fromCharCode(unit))));
const isLetter = (unit: number): boolean =>
  unit < 128 ? IS_ASCII_LETTER[unit] === 1 : unit >= 128 && !/[\s\p{P}]/u.test(String.fromCharCode(unit));

/** `#total` and `$total` are sought as `total`. */
export function hashOfName(name: string): number {
  let start = 0;
  while (start < name.length && !isLetter(name.charCodeAt(start))) start++;
  let end = start;
  while (end < name.length && isLetter(name.charCodeAt(end))) end++;
  return hashOf(name, start, end);
}

/**
 * Passes over the names that are `declared`, by their offset, and the spans that are `skipped`.
 * `values` are those of the `imported` names that stand somewhere without a `.` after them.
 */
export function mentionsIn(
  source: Source,
  declared: ReadonlySet<number>,
  skipped: Span[],
  imported: ReadonlySet<number>,
) {
  const { text, syntax } = source;
  const passed = [...syntax.comments, ...skipped].sort((a, b) => a.start - b.start);
  const stretches: number[] = [];
  forEachStretch(source.symbols, text.length, (owner, _, end) => stretches.push(owner, end));
  return scan(
    text,
    stretches,
    syntax.strings,
    passed,
    [...declared].sort((a, b) => a - b),
    imported,
  );
}

let found = new Int32Array(2 ** 16);
let size = 0;

function add(owner: number, name: number, form: number, place: number): void {
  if (size === found.length) {
    const full = found;
    found = new Int32Array(size * 2);
    found.set(full);
  }
  found[size++] = owner;
  found[size++] = name;
  found[size++] = form;
  found[size++] = place;
}

/** Runs over every character of the project, so it keeps to plain numbers. All lists are in source order. */
function scan(
  text: string,
  stretches: number[],
  strings: Span[],
  passed: Span[],
  declared: number[],
  imported: ReadonlySet<number>,
) {
  const values = new Set<number>();
  let nextString = 0;
  let nextPassed = 0;
  let nextDeclared = 0;
  let stretch = 0;
  let codeEnd = 0;
  let line = 1;
  let form = FORM.bare;
  let lastName = 0;
  size = 0;
  for (let at = 0; at < text.length; ) {
    while (stretch + 2 < stretches.length && (stretches[stretch + 1] as number) <= at) stretch += 2;
    const owner = stretches[stretch] as number;
    if (at >= codeEnd) {
      const string = nextString < strings.length ? (strings[nextString] as Span).start : text.length;
      const other = nextPassed < passed.length ? (passed[nextPassed] as Span).start : text.length;
      codeEnd = Math.min(string, other);
      if (at < codeEnd) continue;
      const span = (other <= string ? passed[nextPassed++] : strings[nextString++]) as Span;
      if (string < other && span.start === at) addString(text, span, owner);
      for (const end = span.end; at < end; at++) if (text.charCodeAt(at) === NEWLINE) line++;
      continue;
    }
    const start = at++;
    let unit = text.charCodeAt(start);
    if (unit === NEWLINE) line++;
    if (unit <= SPACE) continue;
    if (lastName !== 0 && unit !== DOT && imported.has(lastName)) values.add(lastName);
    lastName = 0;
    if (!isLetter(unit)) {
      const isDoubled = start > 0 && text.charCodeAt(start - 1) === unit;
      form = unit === DOT && !isDoubled ? FORM.member : unit === COLON && isDoubled ? FORM.path : FORM.bare;
      continue;
    }
    let hash = hashWith(EMPTY_HASH, unit);
    for (; at < codeEnd; at++) {
      unit = text.charCodeAt(at);
      if (!isLetter(unit)) break;
      hash = hashWith(hash, unit);
    }
    lastName = hash >> 2;
    while (nextDeclared < declared.length && (declared[nextDeclared] as number) < start) nextDeclared++;
    if (nextDeclared === declared.length || declared[nextDeclared] !== start) add(owner, lastName, form, line);
    form = FORM.bare;
  }
  if (imported.has(lastName)) values.add(lastName);
  return { mentions: found.slice(0, size), values };
}

/** A word of a sentence names nothing. */
function addString(text: string, { start, end }: Span, owner: number): void {
  let before = 0;
  for (let at = start + 1; at < end; at++) {
    if (!isLetter(text.charCodeAt(at))) continue;
    const first = at;
    while (at < end && isLetter(text.charCodeAt(at))) at++;
    const isFirst = first === start + 1;
    const isLast = at === end - 1;
    const isProse = (isFirst || text.charCodeAt(first - 1) <= SPACE) && (isLast || text.charCodeAt(at) <= SPACE);
    const name = hashOf(text, first, at);
    if (isFirst && isLast) add(owner, name, FORM.string, WHOLE_STRING);
    else if (!isProse) add(owner, name, FORM.string, JOINS_PATH.test(text[first - 1] as string) ? before : 0);
    before = name;
  }
}
