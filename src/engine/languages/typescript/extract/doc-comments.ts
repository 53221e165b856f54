import type { Comment, Span } from "oxc-parser";

/** A JSDoc tag, as in `@param {Type} name`. */
export interface Tag {
  kind: string;
  /** What stands between the braces; for `@import`, the whole statement. */
  type?: Piece;
  names: Piece[];
}

export interface Piece {
  text: string;
  start: number;
}

const SYNONYMS: Record<string, string> = { arg: "param", return: "returns", prop: "property", augments: "extends" };
const TAG =
  /(?<=[\s*])@(param|arg|returns?|type|typedef|callback|prop|property|template|extends|augments|implements|this|import)\b\s*/g;
const NAMES = /\s*\[?([\p{ID_Continue}$.]+(?:, *[\p{ID_Continue}$]+)*)/uy;
const IMPORT = /import\s[^@"']*["'][^"'\n]*["']/y;
const MARGIN = /(?<=\n[ \t]*)\*/g;
const SPACE = /\s*/y;
export const NO_TAGS: readonly Tag[] = [];
/** A type is parsed natively, so its length bounds how deep the parser can go. */
const MAX_TYPE_LENGTH = 2000;

/** The tags of a JavaScript file's doc comments, which are its only type annotations. */
export class DocComments {
  /** The comments that declare or import a type, and so describe nothing after them. */
  readonly declaring: (readonly Tag[])[] = [];
  readonly #byOffset = new Map<number, readonly Tag[]>();
  readonly #casts = new Map<number, Tag>();

  constructor(text: string, comments: readonly Comment[]) {
    // From the end, so that a comment is handed on past those that follow it.
    const ends = new Map<number, number>();
    const codeAfter = (offset: number) => {
      const next = offset + (matchAt(SPACE, text, offset)?.[0].length ?? 0);
      return ends.get(next) ?? next;
    };
    for (const { type, value, start, end } of comments.toReversed()) {
      const next = codeAfter(end);
      ends.set(start, next);
      const tags = type === "Block" && value.startsWith("*") ? tagsIn(value, start + "/*".length) : NO_TAGS;
      const [first] = tags;
      if (!first) continue;
      if (tags.some(({ kind }) => /^(typedef|callback|import)$/.test(kind))) this.declaring.push(tags);
      else if (first.kind === "type" && text[next] === "(") {
        const operand = codeAfter(next + 1);
        this.#casts.set(operand, first);
        // An arrow function's parameters may begin there instead.
        this.#byOffset.set(next, tags);
      } else if (!this.#byOffset.has(next)) this.#byOffset.set(next, tags);
    }
  }

  /** The tags of the comment just before a declaration. */
  before({ start }: Pick<Span, "start">): readonly Tag[] {
    return this.#byOffset.size > 0 ? (this.#byOffset.get(start) ?? NO_TAGS) : NO_TAGS;
  }

  /** The `@type` before the parentheses around an expression. It is given once, to the outermost one that starts there. */
  takeCast({ start }: Span): Tag | undefined {
    const cast = this.#casts.size > 0 ? this.#casts.get(start) : undefined;
    if (cast) this.#casts.delete(start);
    return cast;
  }
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function tagsIn(comment: string, offset: number): readonly Tag[] {
  if (!comment.includes("@")) return NO_TAGS;
  const text = comment.replace(MARGIN, " ");
  const piece = (start: number, end: number): Piece => ({ text: text.slice(start, end), start: offset + start });
  return Array.from(text.matchAll(TAG), ({ 0: head, 1: word = "", index }): Tag => {
    const kind = SYNONYMS[word] ?? word;
    if (kind === "import") {
      const statement = matchAt(IMPORT, text, index + 1)?.[0] ?? "";
      return { kind, type: piece(index + 1, index + 1 + statement.length), names: [] };
    }
    const open = index + head.length;
    const close = closingBrace(text, open);
    const listed = matchAt(NAMES, text, close === undefined ? open : close + 1)?.[1] ?? "";
    const listStart = NAMES.lastIndex - listed.length;
    const names = Array.from(listed.matchAll(/[^, ]+/g), ({ 0: name, index }) =>
      piece(listStart + index, listStart + index + name.length),
    );
    return { kind, type: close === undefined ? undefined : piece(open + 1, close), names };
  });
}

function closingBrace(text: string, open: number): number | undefined {
  if (text[open] !== "{") return undefined;
  const end = Math.min(text.length, open + MAX_TYPE_LENGTH);
  for (let at = open, depth = 0; at < end; at++) {
    if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at;
  }
  return undefined;
}
