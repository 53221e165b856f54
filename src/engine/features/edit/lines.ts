import type { Span } from "../../base/spans.ts";

export const lineStartAt = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf("\n") + 1;

/** Where the next line begins, or the end of the text. */
export const nextLineAt = (text: string, offset: number): number => text.indexOf("\n", offset) + 1 || text.length;

export const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";

/** The sign of the comment that opens a line. `#[derive]`, `#private` and `#include` are code. */
export const markerOf = (line: string): string | undefined => /^\s*(\/\*|\/\/[/!]?|#+(?=\s|$))/.exec(line)?.[1];

/** Where the comment right above `offset` begins, if it has this sign. */
export function startOfComment(text: string, offset: number, marker: string | undefined): number | undefined {
  if (!marker) return undefined;
  const lineStart = lineStartAt(text, offset);
  const above = text.slice(0, lineStart).split("\n").slice(0, -1);
  const isBlock = marker === "/*";
  const first = isBlock
    ? above.findLastIndex((line) => markerOf(line) === marker)
    : above.findLastIndex((line) => markerOf(line) !== marker) + 1;
  const comment = first < 0 ? "" : above.slice(first).join("\n").trimStart();
  const isRightAbove = isBlock ? /^\/\*(?:(?!\*\/).)*\*\/[ \t\r]*$/s.test(comment) : comment !== "";
  return isRightAbove ? lineStart - 1 - comment.length : undefined;
}

/** The whole lines of a declaration, with the comment right above it. */
export function linesOf(text: string, { start, end }: Span): Span {
  const lineStart = lineStartAt(text, start);
  const above = lineStart > 0 ? text.slice(lineStartAt(text, lineStart - 1), lineStart) : "";
  const comment = startOfComment(text, start, /\*\/\s*$/.test(above) ? "/*" : markerOf(above));
  const opensItsLine = comment !== undefined && text.slice(lineStartAt(text, comment), comment).trim() === "";
  return { start: opensItsLine ? lineStartAt(text, comment) : lineStart, end: nextLineAt(text, end - 1) };
}

/** Whether other code stands before a declaration on its first line, or after it on its last. */
export function sharesLine(text: string, { start, end }: Span, side: "before" | "after"): boolean {
  if (side === "before") return text.slice(lineStartAt(text, start), start).trim() !== "";
  const rest = text.slice(end, nextLineAt(text, end - 1)).replace(/^\s*[,;]/, "");
  return rest.trim() !== "" && !markerOf(rest);
}
