export interface Token {
  text: string;
  start: number;
}

const TOKEN = /#.*|[\p{L}_$][\p{L}\p{N}_$]*|\d[\w.']*|" *"|'c'|::|->|\S/gu;
/** A bracket that closes further on than this is taken as unclosed, which keeps the work linear. */
const MAX_GROUP = 400;

export const isWord = (text = ""): boolean => /^[\p{L}_$]/u.test(text);
/** By convention: capitals, at least at the end as in `PyAPI_FUNC`, or the two underscores that compilers reserve. */
export const looksLikeMacro = (text = ""): boolean => /^(_*[A-Z][A-Z\d_]+$|__|[A-Z]\w*_[A-Z]{3,}$)/.test(text);

/** The tokens of code without comments, and the replacements that are made in it. A directive is one token. */
export class Tokens {
  list: Token[];
  readonly #code: string;
  readonly #replacements = new Map<number, string>();

  constructor(code: string) {
    this.#code = code;
    this.list = Array.from(code.matchAll(TOKEN), (found) => ({ text: found[0], start: found.index }));
  }

  at(index: number): string {
    return this.list[index]?.text ?? "";
  }

  /** The index after the `)` or `>` that closes the bracket at `open`. */
  after(open: number): number | undefined {
    const [opener, closer] = this.at(open) === "<" ? "<>" : "()";
    for (let [index, depth] = [open, 0]; index < open + MAX_GROUP; index++) {
      const text = this.at(index);
      if (text === opener) depth++;
      else if (text === closer && --depth === 0) return index + 1;
      else if (text === "" || (opener === "<" && /[;{}]/.test(text))) break;
    }
    return undefined;
  }

  replace(token: Token, text = ""): void {
    this.#replacements.set(token.start, text.padEnd(token.text.length));
    token.text = text;
  }

  blank(from: number, to = from + 1): void {
    for (const token of this.list.slice(from, to)) if (token.text) this.replace(token);
  }

  /** Ends a statement after this token, if a space follows it. */
  terminate(index: number): void {
    const { start, text } = this.list[index] as Token;
    const end = start + text.length;
    if (/\s/.test(this.#code[end] ?? "") && this.#code[end + 1] !== "#") this.#replacements.set(end, ";");
  }

  rewritten(): string {
    let [result, done] = ["", 0];
    for (const [start, text] of [...this.#replacements].sort(([a], [b]) => a - b)) {
      result += this.#code.slice(done, start) + text;
      done = start + text.length;
    }
    return result + this.#code.slice(done);
  }
}
