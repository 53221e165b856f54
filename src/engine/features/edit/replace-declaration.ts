import type { Replacement } from "./change.ts";
import { withLineEndsOf, withUnixLineEnds } from "./line-ends.ts";
import { indentOf, lineStartAt, markerOf, startOfComment } from "./lines.ts";

/** A line's start, with the docstring that may open there, or else a string whose lines must stay as they are. */
const LINE_START_OR_STRING = /\n[ \t]*(?:"""[\s\S]*?""")?|`[^`]*`|"""[\s\S]*?"""|'''[\s\S]*?'''/g;

/**
 * Puts `newSource` in the place of a declaration. Callers copy whole lines as often as they write from the margin, so
 * both must come out right.
 */
export function replaceDeclaration(
  text: string,
  range: { start: number; end: number },
  newSource: string,
): Replacement {
  const lead = text.slice(lineStartAt(text, range.start), range.start);
  let source = reindent(withUnixLineEnds(newSource), indentOf(lead));
  let { start } = range;
  if (source.startsWith(lead.trimStart())) source = source.slice(lead.trimStart().length);
  if (lead.trim() === "") start = startOfComment(text, start, markerOf(source)) ?? start;
  return withLineEndsOf(text, { start, end: range.end, text: withoutRestOfLine(source, text, range.end) });
}

/** Moves the lines after the first to stand under `indent`, where the first one goes. */
export function reindent(source: string, indent: string): string {
  const trimmed = source.trim();
  const ownIndent = source.slice(lineStartAt(source, source.indexOf(trimmed)), source.indexOf(trimmed));
  if (ownIndent === indent || (ownIndent === "" && continuesUnder(trimmed, indent))) return trimmed;
  return trimmed.replace(LINE_START_OR_STRING, (match, offset: number) => {
    const isBlankLine = match.trim() === "" && trimmed[offset + match.length] === "\n";
    if (!match.startsWith("\n") || isBlankLine) return match;
    const shift = (line: string) => (line.startsWith(ownIndent) ? indent + line.slice(ownIndent.length) : line);
    return match.replace(/(?<=\n)(?!\n).*/g, shift);
  });
}

/** True for source that lost the indentation of its first line alone. */
function continuesUnder(source: string, indent: string): boolean {
  const lines = source.split("\n").filter((line) => line.trim() !== "" && !markerOf(line));
  // No brace closes a Python block, but its body must be deeper than its header.
  const body = lines.find((_, index) => /[:=]\s*(#.*)?$/.test(lines[index - 1] ?? ""));
  const isBodyDeeper = body === undefined || indentOf(body).length > indent.length;
  return isBodyDeeper && (lines.at(-1) ?? "").startsWith(indent);
}

/** Drops a copy of the separator or comment that follows the declaration on its last line, which stays. */
function withoutRestOfLine(source: string, text: string, end: number): string {
  const rest = /^(?:[,;]|[ \t]*(?:\/[/*]|#)).*/.exec(text.slice(end))?.[0].trimEnd() ?? "";
  const repeated = [rest, /^[,;]/.exec(rest)?.[0]].find((ending) => ending && source.endsWith(ending));
  return repeated ? source.slice(0, -repeated.length) : source;
}
