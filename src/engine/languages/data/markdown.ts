/**
 *     ## Rotating keys        Rotating keys
 *                             -------------
 *
 * A heading is a symbol that spans its section.
 */
import { masked } from "../../base/secrets/mask.ts";
import type { Extract } from "../api/language.ts";
import { type Line, linesOf, Nesting } from "./nesting.ts";

const MAX_INDENT = 3;
const MAX_NAME = 120;
const FRONT_MATTER = /^---\r?\n[\s\S]*?\n---(?=\r?\n|$)/;
const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const HEADING = /^(#{1,6})[ \t]+/;
const UNDERLINE = /^(?:=+|-+)$/;
const NOT_A_PARAGRAPH = /^(?:[-*+] |\d+[.)] |[>|<]|[-=*_]+$)/;

/** The words of a heading, without its links, tags, anchor and emphasis. */
const titleOf = (written: string): string =>
  written
    .slice(0, 4 * MAX_NAME)
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/<\/?(?:a|img|br|code|span)\b[^>]*>|\{ ?#[^}]*\}$| #+$|[`*]/g, "")
    .trim()
    .slice(0, MAX_NAME)
    .toWellFormed();

/** Fenced code is a string, so that no comment begins in it. */
const PROSE = /(<!--[\s\S]*?(?:-->|$))|(`{3,})[\s\S]*?(?:\2|$)|`[^`\n]+`/g;

export const extract: Extract = (path, text) => {
  const sections = new Nesting(path, text);
  function open(level: number, { content, start, end }: Line, markLength = 0): void {
    const name = titleOf(masked(content.slice(markLength)));
    if (name) sections.open({ name, level, start, nameStart: start + markLength, signatureEnd: end });
  }

  const bodyStart = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  /** What ends the fenced code or the comment that is being skipped. */
  let closer: RegExp | undefined;
  let paragraph: { line: Line; reachedBefore: number } | undefined;
  for (const line of linesOf(text)) {
    if (line.start < bodyStart) continue;
    const { content, indent, followsBlank } = line;
    const above = followsBlank ? undefined : paragraph;
    const [fence, heading] = [FENCE.exec(content), indent <= MAX_INDENT && HEADING.exec(content)];
    paragraph = undefined;
    if (closer) closer = closer.test(content) ? undefined : closer;
    else if (fence) closer = new RegExp(`^${fence[0]}+$`);
    else if (content.startsWith("<!--") && !content.includes("-->")) closer = /-->/;
    else if (heading) open(heading[0].trimEnd().length, line, heading[0].length);
    else if (above && UNDERLINE.test(content)) {
      sections.reached = above.reachedBefore;
      open(content.startsWith("=") ? 1 : 2, above.line);
    } else if (followsBlank && indent <= MAX_INDENT && !NOT_A_PARAGRAPH.test(content)) {
      paragraph = { line, reachedBefore: sections.reached };
    }
    sections.reached = line.end;
  }
  return sections.finish(text, PROSE);
};
