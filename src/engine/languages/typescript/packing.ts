/** Terms are stored by the hundred thousand and few are read again, so they are kept as numbers and unpacked singly. */
import { type Fields, FORMS, type Form, formOf } from "./fields.ts";
import type { Ref, Term } from "./terms.ts";

export interface PackedTerms {
  count: number;
  /** For each term: its form's code, then its fields. A list begins with its length, and -1 stands for none. */
  numbers: number[];
  texts: string[];
}

const NONE = -1;

/** A term that is not `needed` is stored as an unknown one. */
export function packTerms(terms: readonly Term[], needed?: Uint8Array): PackedTerms {
  const numbers: number[] = [];
  const texts = new Map<string, number>();
  for (let ref = 0; ref < terms.length; ref++) {
    const term = terms[ref] as Term;
    const { code, fields } = needed?.[ref] === 0 ? (FORMS[0] as Form) : formOf(term);
    numbers.push(code);
    for (const { name, sort } of fields) {
      const value = (term as Fields)[name];
      if (typeof value === "number") numbers.push(value);
      else if (typeof value === "string") numbers.push(texts.get(value) ?? texts.set(value, texts.size).size - 1);
      else if (Array.isArray(value)) {
        numbers.push(value.length);
        for (const each of value) numbers.push(each);
      } else numbers.push(sort === "flag" ? Number(value === true) : NONE);
    }
  }
  return { count: terms.length, numbers, texts: [...texts.keys()] };
}

export class TermReader {
  readonly #packed: PackedTerms;
  readonly #starts: Int32Array;

  constructor(packed: PackedTerms) {
    const { count, numbers } = packed;
    this.#packed = packed;
    this.#starts = new Int32Array(count);
    for (let ref = 0, at = 0; ref < count; ref++) {
      this.#starts[ref] = at;
      const { fields } = FORMS[numbers[at++] as number] as Form;
      for (const { sort } of fields) at += sort === "refs" ? 1 + (numbers[at] as number) : 1;
    }
  }

  at(ref: Ref): Term {
    const { numbers, texts } = this.#packed;
    let at = this.#starts[ref] as number;
    const { kind, fields } = FORMS[numbers[at++] as number] as Form;
    const term: Fields = { kind };
    for (const { name, sort } of fields) {
      const number = numbers[at++] as number;
      if (sort === "ref") term[name] = number === NONE ? null : number;
      else if (sort === "text") term[name] = number === NONE ? undefined : texts[number];
      else if (sort === "flag") term[name] = number === 1;
      else {
        term[name] = numbers.slice(at, at + number);
        at += number;
      }
    }
    return term as Term;
  }
}

/** The places where one symbol uses one name. */
export interface Use {
  name: Ref;
  /** An index into the file's symbols, or -1 for the file itself. */
  source: number;
  offsets: number[];
}

export function packUses(uses: Iterable<Use>): number[] {
  const numbers: number[] = [];
  for (const { name, source, offsets } of uses) {
    numbers.push(name, source, offsets.length);
    for (const offset of offsets) numbers.push(offset);
  }
  return numbers;
}

export function unpackUses(numbers: readonly number[]): Use[] {
  const uses: Use[] = [];
  for (let at = 0; at < numbers.length; ) {
    const name = numbers[at++] as Ref;
    const source = numbers[at++] as number;
    const count = numbers[at++] as number;
    uses.push({ name, source, offsets: numbers.slice(at, at + count) });
    at += count;
  }
  return uses;
}
