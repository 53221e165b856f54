/** Replaces text that occurs exactly once in a file. */
import { LineMap } from "../../base/line-map.ts";
import { Refusal } from "../../base/refusal.ts";
import { MASK } from "../../base/secrets/mask.ts";
import type { Replacement } from "./change.ts";
import { withLineEndsOf, withUnixLineEnds } from "./line-ends.ts";
import { endsLinesWithCr, type SourceFile } from "./source-file.ts";

const MAX_LISTED_MATCHES = 5;

/** Replaces the only occurrence of `oldText`. */
export function replaceText(file: SourceFile, oldText: string, newText: string, label = "old_str"): Replacement {
  return withLineEndsOf(file.text, { ...findOnce(file, oldText, label), text: newText });
}

/** Each pair is looked for in the file as it is, so their order does not matter. */
export function replaceEach(file: SourceFile, pairs: string[][]): Replacement[] {
  const labelOf = (index: number) => `replacements[${index}][0]`;
  const found = pairs
    .map(([oldText = "", newText = ""], index) => ({ ...replaceText(file, oldText, newText, labelOf(index)), index }))
    .sort((a, b) => a.start - b.start);
  for (const [position, { start, index }] of found.entries()) {
    const previous = found[position - 1];
    if (!previous || previous.end <= start) continue;
    const message = `${labelOf(previous.index)} and ${labelOf(index)} overlap in ${file.path}. Join them into one pair.`;
    throw new Refusal("invalid_request", "replacements_overlap", message);
  }
  return found;
}

/** Any line end matches any other. `label` is the argument that holds `sought`. */
export function findOnce(file: SourceFile, sought: string, label: string): { start: number; end: number } {
  if (sought === "") throw new Refusal("invalid_request", "old_str_empty", `${label} is empty. Give text to look for.`);
  const text = withUnixLineEnds(file.text);
  const wanted = endsLinesWithCr(file) ? sought.replace(/\r\n?/g, "\n") : withUnixLineEnds(sought);
  const matches = offsetsOf(text, wanted);
  const [start] = matches;
  if (start === undefined) throw notFound(file.path, text, wanted, label);
  if (matches.length > 1) {
    const places = `more than once in ${file.path}, at ${linesAt(text, matches)}`;
    throw new Refusal(
      "conflict",
      "old_str_ambiguous",
      `${label} occurs ${places}. Add lines around it to make it unique.`,
    );
  }
  return { start: offsetInOriginal(file.text, start), end: offsetInOriginal(file.text, start + wanted.length) };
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

function notFound(path: string, text: string, wanted: string, label: string): Refusal {
  const firstLine = wanted.trim().split("\n", 1)[0]?.trim();
  const nearMisses = firstLine ? offsetsOf(text, firstLine) : [];
  const hint = nearMisses.length > 0 ? ` Its first line is at ${linesAt(text, nearMisses)}.` : "";
  const advice =
    wanted.includes(MASK) && !text.includes(MASK)
      ? `${MASK} stands for a secret, so give text before or after it.`
      : "Read the file and copy the text exactly, with its indentation.";
  const message = `${label} does not occur in ${path}.${hint} ${advice}`;
  return new Refusal("not_found_or_not_authorized", "old_str_not_found", message);
}

function linesAt(text: string, offsets: number[]): string {
  const lineMap = new LineMap(text);
  const lines = [...new Set(offsets.slice(0, MAX_LISTED_MATCHES).map((offset) => lineMap.lineAt(offset)))];
  const more = offsets.length > MAX_LISTED_MATCHES ? " and further on" : "";
  return `${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}${more}`;
}
