/**
 * The text index of a draft. It has the words of every file, but only a parse tells which of them name a declaration,
 * so that is a guess until a file has been parsed.
 */
import { cached } from "../../base/cached.ts";
import type { TermStream } from "../text/term-stream.ts";
import { codeOf, countsIn, type Postings, type TextFile, type TextSearch } from "../text/text-index.ts";
import type { DraftFiles } from "./draft-files.ts";
import { TermCounter } from "./term-counter.ts";

export class DraftText implements TextSearch {
  readonly #files: DraftFiles;
  readonly #byKey = new Map<number, TextFile>();
  /** By term: the code of each file that holds it, by the file's key. */
  readonly #codes = new Map<string, Map<number, number>>();
  readonly #missed = new Set<string>();
  /** The tokens of the files that were parsed, by key. */
  readonly #exact = new Map<number, string>();
  #hasLearnt = false;

  constructor(files: DraftFiles) {
    this.#files = files;
  }

  get isWanted(): boolean {
    return this.#missed.size > 0;
  }

  files(): ReadonlyMap<number, TextFile> {
    return this.#byKey;
  }

  postings(term: string): Postings[] {
    const codes = this.#codes.get(term);
    if (!codes) this.#missed.add(term);
    const keys = new Map<number, number[]>();
    const add = (code: number, key: number) => cached(keys, code, () => []).push(key);
    for (const [key, code] of codes ?? []) if (!this.#exact.has(key)) add(code, key);
    for (const [key, tokens] of this.#exact) {
      const at = tokens.indexOf(` ${term}:`);
      if (at >= 0) add(Number.parseInt(tokens.slice(at + term.length + 2, at + term.length + 5), 10), key);
    }
    return Array.from(keys, ([code, keys]) => ({ ...countsIn(`:${code}`), keys }));
  }

  streamOf({ key, path }: TextFile): TermStream {
    const bytes = this.#files.file(path)?.parsed.text.stream ?? new Uint8Array(4);
    this.#hasLearnt ||= !this.#exact.has(key);
    return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / Int32Array.BYTES_PER_ELEMENT);
  }

  /** Takes in the terms that were missed and the files that were parsed. Tells whether a ranking may now differ. */
  catchUp(): boolean {
    const isStale = this.#missed.size > 0 || this.#hasLearnt;
    if (this.#missed.size > 0) this.#count([...this.#missed]);
    this.#missed.clear();
    this.#hasLearnt = false;
    for (const file of this.#byKey.values()) {
      if (this.#exact.has(file.key) || !this.#files.isParsed(file.path)) continue;
      const { tokens, stream } = this.#files.file(file.path)?.parsed.text ?? {};
      this.#exact.set(file.key, ` ${new TextDecoder().decode(tokens)}`);
      file.length = (stream?.length ?? 0) / Int32Array.BYTES_PER_ELEMENT;
    }
    return isStale;
  }

  #count(terms: string[]): void {
    const counter = new TermCounter(terms);
    const codes = terms.map(() => new Map<number, number>());
    const counts = new Int32Array(terms.length);
    const declared = new Int32Array(terms.length);
    for (const [key, { path, language }] of [...this.#files.indexed.values()].entries()) {
      const text = this.#files.textOf(path);
      const pattern = this.#files.leads.get(language)?.usualNames;
      const names = new Set(pattern && text.matchAll(pattern).map((match) => match.findLast(Boolean)));
      let length = counter.count(path.replace(/\.[^./]+$/, ""), counts.fill(0));
      const inPath = counts.slice();
      length += counter.count(text, counts) + counter.count([...names].join(), declared.fill(0));
      for (let term = 0; term < terms.length; term++) {
        const count = counts[term] as number;
        const inNames = declared[term] as number;
        if (count > 0) codes[term]?.set(key, codeOf(count + inNames, inNames, inPath[term] !== 0));
      }
      if (!this.#byKey.has(key)) this.#byKey.set(key, { key, path, length });
    }
    for (const [position, term] of terms.entries()) this.#codes.set(term, codes[position] as Map<number, number>);
  }
}
