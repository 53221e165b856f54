/** Puts new source in the place of a declaration, and keeps the comment and the separator around it. */
import type { Replacement } from "./change.ts";
import { fitSource } from "./fit-source.ts";
import { withLineEndsOf } from "./line-ends.ts";
import { type Declared, lineStartAt, ownComments, type ParsedFile, restOfLine } from "./lines.ts";

/** Tells `///` from `//`, and both from a block. */
const styleOf = (comment: string): string | undefined => /^(?:\/\/[/!]?|[^\w\s]\*?)/.exec(comment)?.[0];

export async function replaceDeclaration(file: ParsedFile, declaration: Declared, given: string): Promise<Replacement> {
  const { text } = file;
  const { start, end } = declaration;
  const { source, openingComment } = await fitSource(file, declaration, given);
  const lead = text.slice(lineStartAt(text, start), start).trimStart();
  const withoutLead = source.startsWith(lead) ? source.slice(lead.length) : source;
  return withLineEndsOf(text, {
    start: openingComment && lead === "" ? startOfLikeComment(file, declaration, openingComment) : start,
    end,
    text: withoutRestOfLine(withoutLead, file, end),
  });
}

/** A new comment replaces the one of its style that stands right above. */
function startOfLikeComment(file: ParsedFile, declaration: Declared, comment: string): number {
  const { text } = file;
  let start = declaration.start;
  for (const above of ownComments(file, declaration).toReversed()) {
    const style = styleOf(text.slice(above.start, above.end));
    if (style !== styleOf(comment) || text.slice(above.end, start).trim() !== "") break;
    start = above.start;
    if (style?.endsWith("*")) break;
  }
  return start;
}

/** Drops a copy of the separator or comment that follows the declaration on its last line, which stays. */
function withoutRestOfLine(source: string, file: ParsedFile, end: number): string {
  const { rest, separator, holdsCode } = restOfLine(file, end);
  const repeated = [(separator || !holdsCode) && rest, separator].find((ending) => ending && source.endsWith(ending));
  return repeated ? source.slice(0, -repeated.length) : source;
}
