/** The names that a file writes, and how: the graph misses some uses, such as a member of a value of unknown type. */
import { EMPTY_HASH, hashText } from "../../base/digest.ts";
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
  const strings = new Set(syntax.strings);
  const notCode = [...syntax.comments, ...strings, ...skipped].sort((a, b) => a.start - b.start || b.end - a.end);
  const found: number[] = [];
  const values = new Set<number>();
  let next = 0;
  let at = 0;
  let line = 1;
  let form = FORM.bare;
  let lastImported: number | undefined;
  forEachStretch(source.symbols, text.length, (owner, _, end) => {
    while (at < end) {
      const span = notCode[next];
      if (span && span.start <= at) {
        if (span.start === at && strings.has(span)) addString(text, span, owner, found);
        for (; at < span.end; at++) if (text.charCodeAt(at) === 10) line++;
        next++;
        continue;
      }
      const start = at++;
      const unit = text.charCodeAt(start);
      if (unit === 10) line++;
      if (unit <= SPACE) continue;
      if (lastImported !== undefined && unit !== DOT) values.add(lastImported);
      lastImported = undefined;
      if (!isLetter(unit)) {
        const isDoubled = text.charCodeAt(start - 1) === unit;
        form = unit === DOT && !isDoubled ? FORM.member : unit === COLON && isDoubled ? FORM.path : FORM.bare;
        continue;
      }
      while (at < end && isLetter(text.charCodeAt(at))) at++;
      const name = hashOf(text, start, at);
      if (!declared.has(start)) found.push(owner, name, form, line);
      if (imported.has(name)) lastImported = name;
      form = FORM.bare;
    }
  });
  if (lastImported !== undefined) values.add(lastImported);
  return { mentions: Int32Array.from(found), values };
}

/** A word of a sentence names nothing. */
function addString(text: string, { start, end }: Span, owner: number, found: number[]): void {
  let before = 0;
  for (let at = start + 1; at < end; at++) {
    if (!isLetter(text.charCodeAt(at))) continue;
    const first = at;
    while (at < end && isLetter(text.charCodeAt(at))) at++;
    const isFirst = first === start + 1;
    const isLast = at === end - 1;
    const isProse = (isFirst || text.charCodeAt(first - 1) <= SPACE) && (isLast || text.charCodeAt(at) <= SPACE);
    const name = hashOf(text, first, at);
    if (isFirst && isLast) found.push(owner, name, FORM.string, WHOLE_STRING);
    else if (!isProse) found.push(owner, name, FORM.string, JOINS_PATH.test(text[first - 1] as string) ? before : 0);
    before = name;
  }
}
