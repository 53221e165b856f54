/** The lines that a declaration takes up, and what else stands on them. */
import { firstEndingAfter, type Span, spanAt } from "../../base/spans.ts";
import type { FileSyntax, SymbolSyntax } from "../../model/syntax.ts";
import type { SourceFile } from "./source-file.ts";

export type ParsedFile = SourceFile & Pick<FileSyntax, "comments" | "directives">;

export type Declared = Span & Pick<SymbolSyntax, "commentStart" | "attributesStart">;

export const lineStartAt = (text: string, offset: number): number =>
  offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;

/** Where the next line begins, or the end of the text. */
export const nextLineAt = (text: string, offset: number): number => text.indexOf("\n", offset) + 1 || text.length;

export const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";

/** The comments right above a declaration, without those that speak for the whole file, such as `//!` at its top. */
export function ownComments({ text, comments, directives }: ParsedFile, { start, commentStart }: Declared): Span[] {
  const above = comments.slice(firstEndingAfter(comments, commentStart ?? start), firstEndingAfter(comments, start));
  const isOfFile = (comment: Span) => {
    const written = text.slice(comment.start, comment.end);
    return (commentStart === 0 && /^\W\W?!/.test(written)) || directives.some((each) => written.endsWith(each));
  };
  return above.slice(above.findLastIndex(isOfFile) + 1);
}

/** The whole lines of a declaration, with its attributes and its comment. */
export function linesOf(file: ParsedFile, declaration: Declared): Span {
  const { start, end, attributesStart = start } = declaration;
  const first = Math.min(start, attributesStart, ownComments(file, declaration)[0]?.start ?? start);
  return { start: lineStartAt(file.text, first), end: nextLineAt(file.text, end - 1) };
}

/** What follows `offset` on its line: the separator that ends a declaration, and whether no code comes after that. */
export function restOfLine({ text, comments }: ParsedFile, offset: number) {
  const rest = text.slice(offset, nextLineAt(text, offset - 1)).trimEnd();
  const separator = /^\s*[,;]/.exec(rest)?.[0] ?? "";
  const words = [...rest.slice(separator.length).matchAll(/\S/g)];
  const holdsCode = words.some(({ index }) => !spanAt(comments, offset + separator.length + index));
  return { rest, separator, holdsCode };
}

/** Whether other code stands before a declaration on its first line, or after it on its last. */
export function sharesLine(file: ParsedFile, { start, end }: Span, side: "before" | "after"): boolean {
  if (side === "after") return restOfLine(file, end).holdsCode;
  return file.text.slice(lineStartAt(file.text, start), start).trim() !== "";
}
