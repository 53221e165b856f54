/**
 * Counts a few terms in many files, at a quarter of the cost of encoding them. Splitting and stemming are the dear part,
 * so only an identifier that holds the beginning of a sought term goes through them.
 */
import { EMPTY_HASH, hashWith } from "../../base/digest.ts";
import { identifiersIn, termsOf } from "../text/terms.ts";

const SLOT_BITS = 18;
/** Two hashes of an identifier, how many terms it has, and its place in `#found`. */
const SLOT_SIZE = 4;
const MURMUR_PRIME = 0x5bd1e995;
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
  readonly #slots = new Int32Array(SLOT_SIZE << SLOT_BITS);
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
    const slots = this.#slots;
    let length = 0;
    for (let at = 0; at < text.length; at++) {
      const start = at;
      let hash = EMPTY_HASH;
      let check = 0;
      for (; at < text.length; at++) {
        const code = text.charCodeAt(at);
        if (code < 128 && KINDS[code] === KIND.none) break;
        hash = hashWith(hash, code);
        check = Math.imul((check ^ (check >>> 15)) + code, MURMUR_PRIME);
      }
      if (at === start) continue;
      const slot = SLOT_SIZE * (check >>> (32 - SLOT_BITS));
      if (slots[slot] !== hash || slots[slot + 1] !== check) {
        slots[slot] = hash;
        slots[slot + 1] = check;
        this.#learn(text.slice(start, at), slot);
      }
      length += slots[slot + 2] as number;
      const found = slots[slot + 3] as number;
      if (found > 0) for (const term of this.#found[found] as number[]) (counts[term] as number)++;
    }
    return length;
  }

  #learn(identifier: string, slot: number): void {
    const terms = this.#cue.test(identifier) ? identifiersIn(identifier).flatMap(termsOf) : undefined;
    const found = terms?.map((term) => this.#terms.indexOf(term)).filter((position) => position >= 0);
    this.#slots[slot + 2] = terms?.length ?? termCountOf(identifier);
    this.#slots[slot + 3] = found?.length ? this.#found.push(found) - 1 : 0;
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
