/**
 * Indents new code for the place of a declaration. Callers copy whole lines as often as they write from the margin, so
 * both must come out right. The parser reads the code in that place, to tell which of its lines are text.
 */
import { type Span, spanAt } from "../../base/spans.ts";
import { type ReadSyntax, readSyntax } from "../../index/parse/parse-one.ts";
import { languageOf } from "../../languages/registry.ts";
import { withUnixLineEnds } from "./line-ends.ts";
import { indentOf, lineStartAt, type ParsedFile } from "./lines.ts";

interface Line {
  written: string;
  shifted: string;
  /** It begins inside a string whose value its indentation is part of. */
  isText: boolean;
  isInString: boolean;
  /** Without its comments. */
  code: string;
}

/** `source` has its later lines under the first. `openingComment` is the comment that it begins with, if any. */
export async function fitSource(
  { path, text }: ParsedFile,
  declaration: Span,
  given: string,
): Promise<{ source: string; openingComment?: string }> {
  const lineStart = lineStartAt(text, declaration.start);
  const lead = text.slice(lineStart, declaration.start);
  const indent = indentOf(lead);
  const whole = withUnixLineEnds(given);
  const trimmed = whole.trim();
  const margin = whole.slice(lineStartAt(whole, whole.indexOf(trimmed)), whole.indexOf(trimmed));
  const written = trimmed.split("\n");
  const shifted = written.map((line, index) =>
    index > 0 && line !== "" && line.startsWith(margin) ? indent + line.slice(margin.length) : line,
  );
  const start = trimmed.startsWith(lead.trimStart()) ? lineStart + indent.length : declaration.start;
  const trial = text.slice(0, start) + shifted.join("\n") + text.slice(declaration.end);
  const syntax = await readSyntax(path, trial);
  const comments = syntax?.comments ?? [];
  const texts = syntax ? textsIn(path, trial, syntax) : [];

  let offset = start;
  const lines = shifted.map((line, index): Line => {
    const at = offset;
    offset += line.length + 1;
    return {
      written: written[index] as string,
      shifted: line,
      isText: index > 0 && spanAt(texts, at - 1) !== undefined,
      isInString: index > 0 && spanAt(syntax?.strings ?? [], at + indentOf(line).length) !== undefined,
      code: line.replace(/\S/g, (character, column) => (spanAt(comments, at + column) ? " " : character)).trim(),
    };
  });
  const isInPlace = margin === "" && continuesUnder(lines, indent);
  const opening = spanAt(comments, start);
  return {
    source: lines.map((line) => (isInPlace || line.isText ? line.written : line.shifted)).join("\n"),
    openingComment: opening && trial.slice(opening.start, opening.end),
  };
}

function textsIn(path: string, text: string, { strings, tokens }: ReadSyntax): Span[] {
  const indented = languageOf(path, text)?.indentedStrings;
  if (indented !== "documentation") return indented === "all" ? [] : strings;
  const standsAlone = (index: number) => [-1, 1].every((step) => (tokens[index + step]?.kind ?? "layout") === "layout");
  const documentation = new Set(tokens.filter((_, index) => standsAlone(index)).map(({ start }) => start));
  return strings.filter(({ start }) => !documentation.has(start));
}

/** True for source that lost the indentation of its first line alone. */
function continuesUnder(all: Line[], indent: string): boolean {
  const lines = all.filter(({ code, isText }) => code !== "" && !isText);
  // A body that no bracket closes must be deeper than its header.
  const body = lines.find(({ isInString }, index) => isInString || /[:=]$/.test(lines[index - 1]?.code ?? ""));
  const isBodyDeeper = body === undefined || indentOf(body.written).length > indent.length;
  return isBodyDeeper && (lines.at(-1)?.written ?? "").startsWith(indent);
}
