import { LineMap } from "../base/line-map.ts";
import { Refusal } from "../base/refusal.ts";
import type { Replacement } from "./change.ts";
import { withLineEndsOf, withUnixLineEnds } from "./line-ends.ts";
import type { SourceFile } from "./source-file.ts";

const MAX_LISTED_MATCHES = 5;

/** Replaces the only occurrence of `oldText`. Any line end matches any other. */
export function replaceText(file: SourceFile, oldText: string, newText: string): Replacement {
  const text = withUnixLineEnds(file.text);
  const wanted = withUnixLineEnds(oldText);
  const matches = offsetsOf(text, wanted);
  const [start] = matches;
  if (start === undefined) throw notFound(file.path, text, wanted);
  if (matches.length > 1) {
    const places = `more than once in ${file.path}, at ${linesAt(text, matches)}`;
    throw new Refusal(
      "conflict",
      "old_str_ambiguous",
      `old_str occurs ${places}. Add lines around it to make it unique.`,
    );
  }
  const range = { start: offsetInOriginal(file.text, start), end: offsetInOriginal(file.text, start + wanted.length) };
  return withLineEndsOf(file.text, { ...range, text: newText });
}

/** Overlapping matches count. The search stops once there are too many to list. */
function offsetsOf(text: string, wanted: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0 && offsets.length <= MAX_LISTED_MATCHES; ) {
    offsets.push(at);
    at = text.indexOf(wanted, at + 1);
  }
  return offsets;
}

function offsetInOriginal(original: string, unixOffset: number): number {
  let offset = unixOffset;
  for (let at = original.indexOf("\r\n"); at >= 0 && at < offset; at = original.indexOf("\r\n", at + 2)) offset++;
  return offset;
}

function notFound(path: string, text: string, wanted: string): Refusal {
  const firstLine = wanted.trim().split("\n", 1)[0]?.trim();
  const nearMisses = firstLine ? offsetsOf(text, firstLine) : [];
  const hint = nearMisses.length > 0 ? ` Its first line is at ${linesAt(text, nearMisses)}.` : "";
  const message = `old_str does not occur in ${path}.${hint} Read the file and copy the text exactly, with its indentation.`;
  return new Refusal("not_found_or_not_authorized", "old_str_not_found", message);
}

function linesAt(text: string, offsets: number[]): string {
  const lineMap = new LineMap(text);
  const lines = [...new Set(offsets.slice(0, MAX_LISTED_MATCHES).map((offset) => lineMap.lineAt(offset)))];
  const more = offsets.length > MAX_LISTED_MATCHES ? " and further on" : "";
  return `${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}${more}`;
}
