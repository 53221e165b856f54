/**
 * The hot loop of indexing text. Splitting and stemming cost far more than a look-up and code repeats its words, so what
 * was learnt of each identifier is cached, in flat arrays that spare the garbage collector.
 */
import { EMPTY_HASH, FNV_PRIME } from "../../base/digest.ts";

const SLOT_BITS = 17;
/** Two hashes of an identifier, and the number that was learnt for it. */
const SLOT_SIZE = 3;
const MURMUR_PRIME = 0x5bd1e995;
const IS_WORD_CHARACTER = new Uint8Array(2 ** 16).fill(1);
for (let code = 0; code < 128; code++) IS_WORD_CHARACTER[code] = Number(/\w/.test(String.fromCharCode(code)));

export class IdentifierReader {
  /** The numbers of the identifiers that `read` last found. */
  found = new Int32Array(0);
  readonly #learn: (identifier: string) => number;
  readonly #slots = new Int32Array(SLOT_SIZE << SLOT_BITS);
  #text = "";
  /** The text as numbers, which are read alike however V8 holds the string. */
  #units = new Uint16Array(0);
  #bytes = Buffer.alloc(0);

  /** `learn` may be given several identifiers at once, since all that is not ASCII is taken for a letter. */
  constructor(learn: (identifier: string) => number) {
    this.#learn = learn;
  }

  open(text: string): void {
    if (text.length > this.#units.length) {
      this.#units = new Uint16Array(2 * text.length);
      this.#bytes = Buffer.from(this.#units.buffer);
      this.found = new Int32Array(text.length);
    }
    this.#bytes.write(text, "utf16le");
    this.#text = text;
  }

  /** Returns how many identifiers this part of the open text has. */
  read(from: number, to: number): number {
    const slots = this.#slots;
    const units = this.#units;
    const { found } = this;
    let count = 0;
    for (let at = from; at < to; at++) {
      const start = at;
      let hash = EMPTY_HASH;
      let check = 0;
      for (; at < to; at++) {
        const code = units[at] as number;
        if (IS_WORD_CHARACTER[code] === 0) break;
        hash = Math.imul(hash ^ code, FNV_PRIME);
        check = Math.imul(check + code, MURMUR_PRIME);
      }
      if (at === start) continue;
      const slot = SLOT_SIZE * (check >>> (32 - SLOT_BITS));
      if (slots[slot] !== hash || slots[slot + 1] !== check) {
        slots[slot] = hash;
        slots[slot + 1] = check;
        slots[slot + 2] = this.#learn(this.#text.slice(start, at));
      }
      found[count++] = slots[slot + 2] as number;
    }
    return count;
  }
}
