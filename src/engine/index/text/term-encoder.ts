import { IdentifierReader } from "./identifier-reader.ts";
import type { Passage } from "./passages.ts";
import { FLAG_BITS, hashOf, IN_COMMENT, IN_NAME, IS_COMPOUND, type TermStream } from "./term-stream.ts";
import { compound, identifiersIn, MAX_TERM, stem, wordsOf } from "./terms.ts";

/** Told how often a file holds a term, how often in the name of a declaration, and whether in its path. */
export type TermVisitor = (term: string, count: number, declared: number, inPath: boolean) => void;

/** Turns passages into a stream. */
export class TermEncoder {
  /** How much text it has seen. Its caches grow with that, so a long-lived caller should start afresh now and then. */
  chars = 0;
  /** Gives for each identifier where it starts in `#spellings`. */
  readonly #reader = new IdentifierReader((text) => this.#spell(text));
  /** For each identifier: the number and the stream entry of each of its terms, then -1. */
  readonly #spellings: number[] = [-1];
  readonly #terms: string[] = [];
  readonly #hashes: number[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #numbersOfWords = new Map<string, number>();
  // These are about the current file. The counts go by a term's number.
  readonly #counts: number[] = [];
  readonly #declared: number[] = [];
  #held: number[] = [];
  #stream = new Int32Array(2 ** 16);
  #length = 0;

  /** The first passage is the file's own, and its name is the path. */
  encode(text: string, passages: readonly Passage[], visit: TermVisitor): TermStream {
    const whole = `${text}\n${passages.map(({ name }) => name).join("\n")}`;
    this.#reader.open(whole);
    let nameAt = text.length + 1;
    this.chars += whole.length;
    this.#held = [];
    this.#length = passages.length + 1;
    if (this.#length >= this.#stream.length) this.#grow();
    this.#stream[0] = passages.length;
    let inPath = 0;
    for (const [place, { name, comment, code }] of passages.entries()) {
      this.#append(nameAt, nameAt + name.length, place === 0 ? IN_COMMENT : IN_NAME);
      nameAt += name.length + 1;
      if (place === 0) inPath = this.#held.length;
      this.#append(comment.start, comment.end, IN_COMMENT);
      for (const { start, end } of code) this.#append(start, Math.min(end, text.length), 0);
      this.#stream[place + 1] = this.#length;
    }
    for (let index = 0; index < this.#held.length; index++) {
      const term = this.#held[index] as number;
      visit(this.#terms[term] as string, this.#counts[term] as number, this.#declared[term] as number, index < inPath);
      this.#counts[term] = this.#declared[term] = 0;
    }
    return this.#stream.slice(0, this.#length);
  }

  #append(from: number, to: number, flags: number): void {
    const spellings = this.#spellings;
    const counts = this.#counts;
    const count = this.#reader.read(from, to);
    const { found } = this.#reader;
    for (let at = 0; at < count; at++) {
      for (let next = found[at] as number; spellings[next] !== -1; next += 2) {
        const term = spellings[next] as number;
        if ((counts[term] as number)++ === 0) this.#held.push(term);
        if (flags === IN_NAME) (this.#declared[term] as number)++;
        if (this.#length === this.#stream.length) this.#grow();
        this.#stream[this.#length++] = (spellings[next + 1] as number) | flags;
      }
    }
  }

  #spell(text: string): number {
    const start = this.#spellings.length;
    for (const identifier of identifiersIn(text)) {
      const words = wordsOf(identifier);
      for (const word of words) if (word.length <= MAX_TERM) this.#addToSpelling(this.#numberOfWord(word), 0);
      const whole = compound(words);
      if (whole) this.#addToSpelling(this.#numberOf(whole), IS_COMPOUND);
    }
    this.#spellings.push(-1);
    return start;
  }

  #addToSpelling(term: number, flags: number): void {
    this.#spellings.push(term, ((this.#hashes[term] as number) << FLAG_BITS) | flags);
  }

  #numberOfWord(word: string): number {
    let number = this.#numbersOfWords.get(word);
    if (number === undefined) {
      number = this.#numberOf(stem(word));
      this.#numbersOfWords.set(word, number);
    }
    return number;
  }

  #numberOf(term: string): number {
    let number = this.#numbers.get(term);
    if (number === undefined) {
      number = this.#terms.push(term) - 1;
      this.#hashes.push(hashOf(term));
      this.#counts.push(0);
      this.#declared.push(0);
      this.#numbers.set(term, number);
    }
    return number;
  }

  #grow(): void {
    const larger = new Int32Array(2 * this.#length);
    larger.set(this.#stream);
    this.#stream = larger;
  }
}
