/** Gives new text the line ends of its file. */
import { diffArrays } from "diff";
import type { Replacement } from "./change.ts";
import { DIFF_LIMIT } from "./unified-diff.ts";

const LINE_END = /\r?\n/g;

export const withUnixLineEnds = (text: string): string => text.replaceAll("\r\n", "\n");

/** Gives a replacement the line ends of the place where it goes, whichever it was written with. */
export function withLineEndsOf(fileText: string, { start, end, text }: Replacement): Replacement {
  const replaced = fileText.slice(start, end);
  const lastEnd = lineEndAround(fileText, end);
  const oldEnds = [...(replaced.match(LINE_END) ?? []), lastEnd];
  const lines = text.split(LINE_END);
  const origins = new Set(oldEnds).size > 1 ? originsOf(replaced.split(LINE_END), lines) : [];
  const ended = lines.map((line, index) =>
    index === lines.length - 1 ? line : line + (oldEnds[origins[index] ?? 0] ?? lastEnd),
  );
  return { start, end, text: ended.join("") };
}

/** The end of the line that holds `offset`, or of the line before when that one has none. */
function lineEndAround(text: string, offset: number): string {
  const next = text.indexOf("\n", offset);
  return text[(next >= 0 ? next : text.lastIndexOf("\n")) - 1] === "\r" ? "\r\n" : "\n";
}

/** For each new line, the index of the old line that it keeps, replaces or follows. */
function originsOf(oldLines: string[], newLines: string[]): number[] {
  const origins: number[] = [];
  let next = 0;
  let firstReplaced = 0;
  for (const { added, removed, count } of diffArrays(oldLines, newLines, DIFF_LIMIT) ?? []) {
    if (!added) next += count;
    if (removed) continue;
    const first = added ? firstReplaced : next - count;
    for (let step = 0; step < count; step++) origins.push(Math.max(0, Math.min(first + step, next - 1)));
    firstReplaced = next;
  }
  return origins;
}
