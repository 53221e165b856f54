/** Adds whole lines to a file: at an anchor, or beside a declaration. */
import { LineMap } from "../../base/line-map.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Span } from "../../base/spans.ts";
import type { Replacement } from "./change.ts";
import { fitSource } from "./fit-source.ts";
import { withLineEndsOf } from "./line-ends.ts";
import { type Declared, indentOf, lineStartAt, linesOf, nextLineAt, type ParsedFile, sharesLine } from "./lines.ts";
import { findOnce } from "./replace-text.ts";
import type { SourceFile } from "./source-file.ts";

export type Side = "before" | "after";

/** Adds whole lines where a line begins, or at the end of a text whose last line has no line end. */
export function insertLines(text: string, at: number, lines: string): Replacement {
  const bare = lines.replace(/\r?\n$/, "");
  const isOpenEnd = at === text.length && text !== "" && !text.endsWith("\n");
  const place = Math.max(0, at - 1);
  // The line end is that of the line above.
  const { text: ended } = withLineEndsOf(text, {
    start: place,
    end: place,
    text: isOpenEnd ? `\n${bare}` : `${bare}\n`,
  });
  return { start: at, end: at, text: ended };
}

/** `anchor` is a line's number, or text that occurs once. */
export function insertAtAnchor(file: SourceFile, anchor: string, content: string, side: Side): Replacement {
  const { text } = file;
  const { start, end } = /^\d+$/.test(anchor) ? lineNumbered(file, Number(anchor)) : findOnce(file, anchor, "anchor");
  return insertLines(text, side === "before" ? lineStartAt(text, start) : nextLineAt(text, end - 1), content);
}

function lineNumbered({ path, text }: SourceFile, line: number): Span {
  const lines = new LineMap(text.replace(/\n$/, ""));
  const start = lines.startOf(line);
  if (start !== undefined) return { start, end: start + 1 };
  const message = `${path} has no line ${line}. Give a number from 1 to ${lines.count}, or text from the line.`;
  throw new Refusal("invalid_request", "line_out_of_range", message);
}

/** Adds a sibling of a declaration, at its indentation and set off by as many blank lines as it is. */
export async function insertBeside(
  file: ParsedFile,
  declaration: Declared,
  content: string,
  side: Side,
): Promise<Replacement> {
  const { path, text } = file;
  const lead = text.slice(lineStartAt(text, declaration.start), declaration.start);
  // Keywords such as `export const` may stand before a declarator.
  if (side === "before" ? /[^\w\s]/.test(lead) : sharesLine(file, declaration, side)) {
    const message = `The symbol shares its line in ${path} with other code. Use tracedecay_str_replace there.`;
    throw new Refusal("unsupported", "shared_line", message);
  }
  const { start, end } = linesOf(file, declaration);
  const source = indentOf(lead) + (await fitSource(file, declaration, content)).source;
  const isBlock = source.includes("\n") || text.slice(declaration.start, declaration.end).includes("\n");
  const gap = "\n".repeat(Math.min(2, Math.max(Number(isBlock), blankLinesAround(text, { start, end }))));
  return side === "before" ? insertLines(text, start, `${source}\n${gap}`) : insertLines(text, end, `${gap}${source}`);
}

function blankLinesAround(text: string, { start, end }: Span): number {
  const [above, below] = [text.slice(0, start), text.slice(end)];
  const breaksIn = (space: string) => space.split("\n").length - 1;
  const blankAbove = breaksIn(above.slice(above.trimEnd().length)) - 1;
  return blankAbove > 0
    ? blankAbove
    : Math.min(start === 0 ? 2 : 1, breaksIn(below.slice(0, below.length - below.trimStart().length)));
}
