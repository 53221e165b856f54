/**
 * Lists of records as one ASCII string each. A project has millions of expressions, and a linker reads few of those in
 * the files that it opens: as text they take a tenth of the memory of objects, and one can be read without the others.
 */

/** The records, each followed by a space. Their strings are positions in a list that several tables share. */
export type Table<Item> = string & { readonly item?: Item };

const code = (character: string) => character.charCodeAt(0);
const [END_OF_RECORD, ABSENT, FALSE, TRUE] = [code(" "), code("!"), code("#"), code("$")];
const [STRING, LIST, OBJECT, CLOSE, MINUS] = [code("'"), code("("), code("*"), code(")"), code("-")];
/** A number is written in base 32, lowest digit first. Its last digit comes from a second alphabet. */
const [DIGITS, LAST_DIGITS] = [code("0"), code("]")];
const LARGEST = 2 ** 31 - 1;

/** Packs JSON whose numbers are whole. */
export class Packer {
  readonly strings: string[] = [];
  readonly #positions = new Map<string, number>();
  #bytes = Buffer.allocUnsafe(4096);
  #length = 0;

  pack<Item>(records: readonly Item[]): Table<Item> {
    this.#length = 0;
    for (const record of records) {
      this.#value(record);
      this.#byte(END_OF_RECORD);
    }
    return this.#bytes.toString("latin1", 0, this.#length);
  }

  #value(value: unknown): void {
    if (typeof value === "number") {
      if (value < 0) this.#byte(MINUS);
      this.#number(Math.min(Math.abs(value), LARGEST));
    } else if (typeof value === "string") {
      this.#byte(STRING);
      this.#string(value);
    } else if (Array.isArray(value)) {
      this.#byte(LIST);
      for (const item of value) this.#value(item);
      this.#byte(CLOSE);
    } else if (typeof value === "object") {
      this.#byte(OBJECT);
      for (const key in value) {
        const field = value[key as keyof object];
        if (field === undefined) continue;
        this.#string(key);
        this.#value(field);
      }
      this.#byte(CLOSE);
    } else this.#byte(value === undefined ? ABSENT : value ? TRUE : FALSE);
  }

  #string(text: string): void {
    let position = this.#positions.get(text);
    if (position === undefined) {
      position = this.strings.push(text) - 1;
      this.#positions.set(text, position);
    }
    this.#number(position);
  }

  #number(value: number): void {
    let rest = value;
    for (; rest > 31; rest >>= 5) this.#byte(DIGITS + (rest & 31));
    this.#byte(LAST_DIGITS + rest);
  }

  #byte(byte: number): void {
    if (this.#length === this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * this.#length);
    this.#bytes[this.#length++] = byte;
  }
}

/** Reads the records of one table. Each read makes a new copy. */
export class TableReader<Item> {
  readonly #text: string;
  readonly #strings: readonly string[];
  /** Where the records start, as far as they have been looked for. */
  readonly #starts = [0];
  #offset = 0;

  constructor(table: Table<Item>, strings: readonly string[]) {
    this.#text = table;
    this.#strings = strings;
  }

  get length(): number {
    this.#findStarts(LARGEST);
    return this.#starts.length - 1;
  }

  at(position: number): Item | undefined {
    if (position >= this.#starts.length) this.#findStarts(position);
    this.#offset = this.#starts[position] ?? this.#text.length;
    return this.#offset < this.#text.length ? (this.#value() as Item) : undefined;
  }

  all(): Item[] {
    const records: Item[] = [];
    for (this.#offset = 0; this.#offset < this.#text.length; this.#offset++) records.push(this.#value() as Item);
    return records;
  }

  #findStarts(upTo: number): void {
    const [starts, text] = [this.#starts, this.#text];
    for (let start = starts.at(-1) as number; starts.length <= upTo && start < text.length; starts.push(start)) {
      while (text.charCodeAt(start++) !== END_OF_RECORD);
    }
  }

  #value(): unknown {
    const first = this.#text.charCodeAt(this.#offset);
    if (first >= DIGITS) return this.#number();
    this.#offset++;
    if (first === STRING) return this.#strings[this.#number()];
    if (first === MINUS) return -this.#number();
    if (first === LIST) {
      const items = [];
      while (!this.#closes()) items.push(this.#value());
      return items;
    }
    if (first === OBJECT) {
      const fields: Record<string, unknown> = {};
      while (!this.#closes()) fields[this.#strings[this.#number()] as string] = this.#value();
      return fields;
    }
    return first === ABSENT ? undefined : first === TRUE;
  }

  #closes(): boolean {
    if (this.#text.charCodeAt(this.#offset) !== CLOSE) return false;
    this.#offset++;
    return true;
  }

  #number(): number {
    for (let value = 0, shift = 0; ; shift += 5) {
      const digit = this.#text.charCodeAt(this.#offset++);
      if (digit >= LAST_DIGITS) return value | ((digit - LAST_DIGITS) << shift);
      value |= (digit - DIGITS) << shift;
    }
  }
}
