/**
 * Counts a few terms in many files, at a quarter of the cost of encoding them. Splitting and stemming are the dear part,
 * so only an identifier that holds the beginning of a sought term goes through them.
 */
import { IdentifierReader } from "../text/identifier-reader.ts";
import { identifiersIn, termsOf } from "../text/terms.ts";

/** An identifier's number has how many terms it has in these lowest bits, and its place in `#found` above them. */
const LENGTH_BITS = 8;
const MAX_LENGTH = 2 ** LENGTH_BITS - 1;
/** Stemming may rewrite this many letters at a term's end. */
const REWRITTEN = 2;
const BEGINNING = { least: 2, most: 5 };
const KIND = { none: 0, lower: 1, upper: 2, digit: 3, underscore: 4 };
const KINDS = Uint8Array.from(
  { length: 128 },
  (_, code) => [/[a-z]/, /[A-Z]/, /\d/, /_/].findIndex((kind) => kind.test(String.fromCharCode(code))) + 1,
);

export class TermCounter {
  readonly #terms: readonly string[];
  readonly #cue: RegExp;
  readonly #reader = new IdentifierReader((identifier) => this.#learn(identifier));
  /** The positions of the sought terms in an identifier. The first entry is for those that have none. */
  readonly #found: number[][] = [[]];

  constructor(terms: readonly string[]) {
    this.#terms = terms;
    const beginnings = terms
      .filter((term) => /^\w+$/.test(term))
      .map((term) => [...term.slice(0, Math.min(BEGINNING.most, Math.max(BEGINNING.least, term.length - REWRITTEN)))]);
    this.#cue = new RegExp(["\\W", ...beginnings.map((letters) => letters.join("_*"))].join("|"), "i");
  }

  /** Adds to `counts`, by each term's position. Returns about how many terms the text has in all. */
  count(text: string, counts: Int32Array): number {
    this.#reader.open(text);
    const count = this.#reader.read(0, text.length);
    const { found } = this.#reader;
    let length = 0;
    for (let at = 0; at < count; at++) {
      const number = found[at] as number;
      length += number & MAX_LENGTH;
      if (number > MAX_LENGTH)
        for (const term of this.#found[number >> LENGTH_BITS] as number[]) (counts[term] as number)++;
    }
    return length;
  }

  #learn(identifier: string): number {
    const terms = this.#cue.test(identifier) ? identifiersIn(identifier).flatMap(termsOf) : undefined;
    const found = terms?.map((term) => this.#terms.indexOf(term)).filter((position) => position >= 0);
    const place = found?.length ? this.#found.push(found) - 1 : 0;
    return (place << LENGTH_BITS) | Math.min(MAX_LENGTH, terms?.length ?? termCountOf(identifier));
  }
}

/** One for each word of an ASCII identifier, and one for them together. */
function termCountOf(identifier: string): number {
  let words = 0;
  let previous = KIND.none;
  for (let at = 0; at < identifier.length; at++) {
    const kind = KINDS[identifier.charCodeAt(at)] as number;
    if (kind !== previous && kind !== KIND.underscore && !(kind === KIND.lower && previous === KIND.upper)) words++;
    previous = kind;
  }
  return words > 1 ? words + 1 : words;
}
