/** `<li title="a {b}">{c}</li>`: cuts a component's markup into tags and code, and keeps every position. */

import type { Span } from "../../../base/spans.ts";
import type { Piece } from "../extract/doc-comments.ts";
import { noteContent, noteTag } from "../syntax/markup.ts";
import type { Trees } from "../syntax/record.ts";
import { trimmed } from "../syntax/survey.ts";

export interface Attribute {
  name: Piece;
  /** What stands between the quotes. */
  value?: Piece;
  /** What stands between braces: in the value, or in place of the whole attribute, whose name is then empty. */
  codes: Piece[];
}

export interface OpeningTag {
  type: "open";
  name: Piece;
  attributes: Attribute[];
  /** No closing tag follows as a token. */
  isEmpty: boolean;
  /** The content of an element that holds no markup, such as a script. */
  content?: Span;
}

export type Token = OpeningTag | { type: "close"; name: Piece } | { type: "code"; code: Piece };

export interface Syntax {
  /** Vue writes `{{ code }}`, and the others `{code}`. */
  braces: "double" | "single";
  hasCodeInQuotes?: boolean;
  /** Whether an element holds no markup, as scripts and styles never do. `tokens` are those before it. */
  isRaw?(tag: OpeningTag, tokens: readonly Token[]): boolean;
}

const NEXT = { double: /<!--|<\/?[\p{L}_$]|\{\{/gu, single: /<!--|<\/?[\p{L}_$>]|\{/gu };
const TAG_NAME = /[^\s/>{]+/y;
const ATTRIBUTE_NAME = /[^\s=/>{]+/y;
const BETWEEN_ATTRIBUTES = /(?:\s|\/(?!>)|=)*/y;
const EQUALS = /\s*=\s*/y;
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
/** A brace, a backtick, or what may hide one: a string, a comment or a regular expression. */
const IN_CODE =
  /[{}`]|"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'|(?<!:)\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\/(?<=[(,=:[!&|?] ?\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\//g;
const IN_TEMPLATE = /\\[\s\S]|`|\$\{/g;

export const attributeNamed = ({ attributes }: OpeningTag, name: string): Attribute | undefined =>
  attributes.find((attribute) => attribute.name.text === name);

/** What is no code is noted in `trees`. */
export function scanMarkup(text: string, syntax: Syntax, trees: Trees, start = 0): Token[] {
  return new Scanner(text, syntax, trees, start).tokens();
}

/** The elements that stand side by side at `start`, inside an expression. */
export function scanElements(text: string, syntax: Syntax, trees: Trees, start: number) {
  const scanner = new Scanner(text, syntax, trees, start);
  return { tokens: scanner.tokens(true), end: scanner.position };
}

class Scanner {
  readonly #text: string;
  readonly #syntax: Syntax;
  readonly #trees: Trees;
  #at: number;

  constructor(text: string, syntax: Syntax, trees: Trees, start: number) {
    this.#trees = trees;
    this.#text = text;
    this.#syntax = syntax;
    this.#at = start;
  }

  get position(): number {
    return this.#at;
  }

  /** With `stopsAtCode`, only as far as elements follow each other. */
  tokens(stopsAtCode = false): Token[] {
    const tokens: Token[] = [];
    const open: string[] = [];
    for (let next = this.#pastText(); next; next = this.#pastText()) {
      const [opening] = next;
      if (opening === "<!--") {
        this.#until("-->");
        this.#trees.comments.push({ start: next.index, end: this.#at });
      } else if (opening === "{{") tokens.push({ type: "code", code: this.#until("}}") });
      else if (opening === "{") tokens.push({ type: "code", code: this.#code() });
      else {
        const isClosing = opening.startsWith("</");
        this.#at = next.index + (isClosing ? "</" : "<").length;
        const name = this.#take(TAG_NAME);
        const tag: Token = isClosing ? { type: "close", name } : this.#element(name, tokens);
        tokens.push(tag);
        if (tag.type === "open" && !tag.isEmpty) open.push(name.text);
        else if (isClosing) {
          this.#until(">");
          if (open.includes(name.text)) open.length = open.lastIndexOf(name.text);
        }
      }
      if (stopsAtCode && open.length === 0 && !/^\s*</.test(this.#text.slice(this.#at))) break;
    }
    return tokens;
  }

  /** Moves past the text up to the next tag, comment or brace, and past that opening. */
  #pastText(): RegExpExecArray | null {
    const start = this.#at;
    const next = this.#match(NEXT[this.#syntax.braces]);
    const text = trimmed(this.#text, { start, end: next?.index ?? this.#text.length });
    if (text) this.#trees.texts.push(text);
    return next;
  }

  #element(name: Piece, before: readonly Token[]): OpeningTag {
    const attributes: Attribute[] = [];
    for (this.#take(BETWEEN_ATTRIBUTES); /[^/>]/.test(this.#text.charAt(this.#at)); this.#take(BETWEEN_ATTRIBUTES)) {
      attributes.push(this.#attribute());
    }
    const isEmpty = this.#until(">").text === "/" || VOID.test(name.text);
    const tag: OpeningTag = { type: "open", name, attributes, isEmpty };
    noteTag(this.#trees, this.#text, tag, this.#at);
    if (isEmpty || !(/^(script|style)$/.test(name.text) || this.#syntax.isRaw?.(tag, before))) return tag;
    const { start, text } = this.#until(`</${name.text}`);
    this.#until(">");
    const content = { start, end: start + text.length };
    noteContent(this.#trees, this.#text, tag, content);
    return { ...tag, isEmpty: true, content };
  }

  #attribute(): Attribute {
    const name = this.#take(ATTRIBUTE_NAME);
    this.#take(EQUALS);
    const hasValue = name.text === "" || this.#text.slice(name.start, this.#at).includes("=");
    if (!hasValue) return { name, codes: [] };
    const opening = this.#text.charAt(this.#at);
    if (!/["'`{]/.test(opening)) return { name, value: this.#take(/[^\s>]*/y), codes: [] };
    const start = ++this.#at;
    if (opening === "{") return { name, codes: [this.#code()] };
    if (opening === "`") return { name, codes: [{ start: start - 1, text: `\`${this.#until("`").text}\`` }] };
    if (!this.#syntax.hasCodeInQuotes) return { name, value: this.#until(opening), codes: [] };
    const codes: Piece[] = [];
    while (this.#match(opening === '"' ? /["{]/g : /['{]/g)?.[0] === "{") codes.push(this.#code());
    return { name, value: { start, text: this.#text.slice(start, this.#at - 1) }, codes };
  }

  /** From just after a brace to the one that closes it. */
  #code(): Piece {
    const start = this.#at;
    const open = ["{"];
    while (open.length > 0) {
      const isInTemplate = open.at(-1) === "`";
      const found = this.#match(isInTemplate ? IN_TEMPLATE : IN_CODE)?.[0];
      if (found === undefined) return { start, text: this.#text.slice(start) };
      if (found === (isInTemplate ? "`" : "}")) open.pop();
      else if (found === "{" || found === "${" || found === "`") open.push(found);
    }
    return { start, text: this.#text.slice(start, this.#at - 1) };
  }

  /** Moves past the next match, or to the end. */
  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text);
    this.#at = match ? pattern.lastIndex : this.#text.length;
    return match;
  }

  /** Moves past what matches right here. */
  #take(sticky: RegExp): Piece {
    const start = this.#at;
    sticky.lastIndex = start;
    const text = sticky.exec(this.#text)?.[0] ?? "";
    this.#at += text.length;
    return { start, text };
  }

  /** Moves past `closing`, and gives what came before it. */
  #until(closing: string): Piece {
    const start = this.#at;
    const found = this.#text.indexOf(closing, start);
    const end = found < 0 ? this.#text.length : found;
    this.#at = Math.min(end + closing.length, this.#text.length);
    return { start, text: this.#text.slice(start, end) };
  }
}
