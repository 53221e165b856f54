/**
 *     @include('quay.legend', ['tide' => $tide])     {{ label($tide) }}     <x-quay.flag :wind="$wind" />
 *
 * A directive becomes a call of `@include`, and a component one of `<x-quay.flag`: names that no function can have.
 */
import { addText, type Embedded, endAt, type Piece } from "./embedded.ts";

const MARK =
  /\{\{--|@\{\{|@\{!!|@@\w+|\{\{|\{!!|<\?(?:php\b|=)|(?<![\w@])@(\w+(?:::\w+)?)[ \t]*(\()?|<x[-:][\w.:-]+|(?<=\s):[\w.:-]+="|(?<![-=])>/g;
const IN_ARGUMENTS = /"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|\/\*[\s\S]*?\*\/|(?<=\s)\/\/.*|[()]/g;
const STYLE_RULE = /^(media|supports|container|import|layer|scope|page|document)$/;
const LOOPS: Record<string, string> = { foreach: "foreach", forelse: "foreach", for: "for" };
/** What ends the PHP that each of these begins, and what makes a statement of it. */
const BLOCKS: Record<string, [closing: string, before: string]> = {
  "{{": ["}}", "echo "],
  "{!!": ["!!}", "echo "],
  "<?=": ["?>", "echo "],
  "<?php": ["?>", ""],
  "@php": ["@endphp", ""],
};

const nameAt = (start: number, length: number, after = ""): Piece => ({
  start,
  end: start + length,
  disguise: "x".repeat(length),
  after,
});

/** Just after the parenthesis that closes the one at `open`. */
function endOfArguments(text: string, open: number): number {
  let depth = 0;
  IN_ARGUMENTS.lastIndex = open;
  for (let found = IN_ARGUMENTS.exec(text); found; found = IN_ARGUMENTS.exec(text)) {
    depth += Number(found[0] === "(") - Number(found[0] === ")");
    if (depth === 0) return IN_ARGUMENTS.lastIndex;
  }
  return text.length;
}

export function scanBlade(text: string): Embedded {
  const { pieces, comments, texts }: Embedded = { pieces: [], comments: [], texts: [] };
  let done = 0;
  let isInComponent = false;
  function take(start: number, end: number, ...code: Piece[]): void {
    addText(texts, text, done, start);
    pieces.push(...code);
    done = Math.min(end, text.length);
    MARK.lastIndex = done;
  }

  MARK.lastIndex = 0;
  for (let found = MARK.exec(text); found; found = MARK.exec(text)) {
    const { 0: mark, 1: directive, 2: parenthesis, index } = found;
    const after = MARK.lastIndex;
    const block = parenthesis ? undefined : BLOCKS[mark.trimEnd()];
    if (block) {
      const [closing, before] = block;
      const end = endAt(text, closing, after);
      const isEmpty = text.slice(after, end).trim() === "";
      take(index, end + closing.length, ...(isEmpty ? [] : [{ start: after, end, before, after: "\n;" }]));
    } else if (mark === "{{--") {
      take(index, endAt(text, "--}}", after) + "--}}".length);
      comments.push({ start: index, end: done });
    } else if (directive === "verbatim") MARK.lastIndex = endAt(text, "@endverbatim", after);
    else if (directive && parenthesis && !STYLE_RULE.test(directive)) {
      const given = { start: after - 1, end: endOfArguments(text, after - 1) };
      if (Object.hasOwn(LOOPS, directive)) take(index, given.end, { ...given, before: LOOPS[directive], after: "{}" });
      else take(index, given.end, nameAt(index, directive.length + 1), { ...given, after: ";" });
    } else if (mark.startsWith("<x")) {
      take(index, after, nameAt(index, mark.length, "();"));
      isInComponent = true;
    } else if (mark === ">") isInComponent = false;
    else if (isInComponent && /^:[^:]/.test(mark)) {
      const end = endAt(text, '"', after);
      take(after, end, { start: after, end, after: ";" });
    }
  }
  take(text.length, text.length);
  return { opening: "<?php ", pieces, comments, texts };
}
