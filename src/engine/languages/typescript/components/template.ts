/** What the templates of all three frameworks hold: expressions, patterns that declare names, and component tags. */

import type { Node } from "oxc-parser";
import { parseFragment } from "../../../syntax/oxc/parse.ts";
import { readAnnotation } from "../extract/annotations.ts";
import type { Piece } from "../extract/doc-comments.ts";
import { readExpression } from "../extract/expressions.ts";
import { namesIn, VALUE } from "../extract/hoisting.ts";
import { bindPattern } from "../extract/patterns.ts";
import { inNewScope, type NodePlace } from "../extract/place.ts";
import { IDENTIFIER } from "../extract/syntax.ts";
import type { Spelling, Writer } from "../extract/writer.ts";
import type { UseRelation } from "../facts.ts";
import { type Ref, UNKNOWN } from "../terms.ts";
import type { Attribute } from "./markup.ts";

/** The part of a piece from `from` on, or up to `to`. */
export const partOf = ({ text, start }: Piece, from: number, to?: number): Piece => ({
  start: start + from,
  text: text.slice(from, to),
});

/** Reads a template from top to bottom. Elements and blocks open scopes, as `v-for` and `{#each}` declare names. */
export class Template {
  readonly file: Writer;
  at: NodePlace;
  readonly #dialect: string;
  readonly #open: { name: string; outer: NodePlace }[] = [];
  /** How many of each name are open, so that a stray closing tag costs no search. */
  readonly #counts = new Map<string, number>();

  constructor(at: NodePlace, dialect: "ts" | "tsx" = "ts") {
    this.file = at.file;
    this.at = at;
    this.#dialect = dialect;
  }

  enter(name: string): void {
    this.#open.push({ name, outer: this.at });
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
    this.at = inNewScope(this.at);
  }

  /** Also leaves what is still open inside, since HTML lets `<li>` and `<p>` go unclosed. */
  leave(name: string): void {
    if (!this.#counts.get(name)) return;
    for (let last = this.#open.pop(); last; last = this.#open.pop()) {
      this.#counts.set(last.name, (this.#counts.get(last.name) ?? 0) - 1);
      this.at = last.outer;
      if (last.name === name) return;
    }
  }

  /** `code` as part of a statement. What does not parse is noted as a gap. */
  parse(before: string, code: Piece, after: string): Node | undefined {
    const { trees } = this.file;
    const wrapped = `${before}${code.text}\n${after}`;
    const statement = parseFragment(wrapped, code.start - before.length, this.#dialect, trees.comments);
    trees.code.push({ start: code.start, end: code.start + code.text.length });
    if (statement) trees.fragments.push(statement);
    else this.file.gaps.push({ offset: code.start, message: "A template expression could not be parsed." });
    return statement?.type === "ExpressionStatement" ? statement.expression : statement;
  }

  expression(code: Piece): Ref {
    // As a list, it may also be a spread, or hold nothing but a comment.
    const list = this.parse("[", code, "]");
    const values = list?.type === "ArrayExpression" ? list.elements : [];
    return values.map((value) => (value ? readExpression(value, this.at) : UNKNOWN)).at(-1) ?? UNKNOWN;
  }

  /** Declares the patterns of a list such as `{ id }, index`. The first one receives `value`. */
  declare(code: Piece, value: Ref = UNKNOWN): void {
    const arrow = this.parse("(", code, ")=>{}");
    const patterns = arrow?.type === "ArrowFunctionExpression" ? arrow.params : [];
    for (const name of patterns.flatMap(namesIn)) this.at.scope.declare(name, VALUE);
    for (const [index, pattern] of patterns.entries()) {
      const written = "typeAnnotation" in pattern ? readAnnotation(pattern.typeAnnotation, this.at) : UNKNOWN;
      bindPattern(pattern, written || (index === 0 ? value : UNKNOWN), this.at);
    }
  }

  /** A use of `ref` by a word that is not an expression. Without a relation it only has to follow a rename. */
  use(word: Piece, ref: Ref, relation?: UseRelation, spelling?: Spelling): void {
    const span = { start: word.start, end: word.start + word.text.length };
    if (relation) this.file.use(relation, ref, this.at.owner, span);
    this.file.occurrences?.push({ ...span, ref, spelling });
  }

  /** `Oven` or `kitchen.Oven`, as a tag or a directive. */
  path(path: Piece, relation?: UseRelation): void {
    let ref: Ref | undefined;
    for (const { 0: name, index } of path.text.matchAll(/[^.]+/g)) {
      const isLast = index + name.length === path.text.length;
      ref =
        ref === undefined
          ? this.at.scope.resolve(name, VALUE)
          : this.file.share({ kind: "member", name, receiver: ref });
      this.use(partOf(path, index, index + name.length), ref, isLast ? relation : relation && "references");
    }
  }

  /** An attribute that stands for the variable of its name. After a rename it reads `before`, the new name, `after`. */
  shorthand(written: Piece, name: string, before: string, after: string): void {
    const rewrite = (newName: string) => ({ text: before + newName + after, nameOffset: before.length });
    this.use(written, this.at.scope.resolve(name, VALUE), "references", { name, rewrite });
  }

  /** The braces of an attribute in Svelte or Astro, where `{heat}` is short for `heat={heat}`. */
  attribute({ name, codes }: Attribute): void {
    for (const code of codes) {
      const word = code.text.trim();
      if (name.text !== "" || !IDENTIFIER.test(word)) this.expression(code);
      else this.shorthand({ start: code.start - 1, text: `{${code.text}}` }, word, `${word}={`, "}");
    }
  }

  /** A prop's name may be a member of a type in the component. That is not worked out, so a rename lists it as possible. */
  prop(name: Piece): void {
    if (this.file.occurrences) this.use(name, this.file.share({ kind: "member", name: name.text, receiver: UNKNOWN }));
  }
}

export const isComponentTag = ({ text }: Piece): boolean => /^\p{Lu}|\./u.test(text);
