import type { Span } from "../../base/spans.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { leadOf, type SymbolSyntax } from "../../model/syntax.ts";

/** The text that belongs to one symbol and to none of its members. Together, a file's passages hold all its text. */
export interface Passage {
  id: string;
  name: string;
  comment: Span;
  code: Span[];
}

export const inPassageOrder = <Each extends Span>(symbols: readonly Each[]): Each[] =>
  symbols.toSorted((a, b) => a.start - b.start || b.end - a.end);

/** The file's own passage comes first, named by its path. `syntax` has an entry for each symbol. */
export function passagesOf(
  path: string,
  text: string,
  symbols: readonly CodeSymbol[],
  syntax: readonly SymbolSyntax[] = [],
): Passage[] {
  const file: Passage = { id: path, name: path.replace(/\.[^./]+$/, ""), comment: { start: 0, end: 0 }, code: [] };
  const passages = [file];
  const open: { passage: Passage; end: number }[] = [];
  let at = 0;

  function assignUpTo(offset: number): void {
    if (offset <= at) return;
    (open.at(-1)?.passage ?? file).code.push({ start: at, end: offset });
    at = offset;
  }
  function closeBefore(offset: number): void {
    for (let last = open.at(-1); last && last.end <= offset; last = open.at(-1)) {
      assignUpTo(last.end);
      open.pop();
    }
  }

  const led = symbols.map(({ id, name, start, end }, position) => ({
    id,
    name,
    start,
    end,
    lead: leadOf(syntax[position]),
  }));
  for (const { id, name, start, end, lead = start } of inPassageOrder(led)) {
    closeBefore(start);
    assignUpTo(Math.min(lead, lineStartAfter(text, at, start)));
    const passage = { id, name, comment: { start: at, end: start }, code: [] };
    passages.push(passage);
    open.push({ passage, end });
    at = Math.max(at, start);
  }
  closeBefore(Number.POSITIVE_INFINITY);
  assignUpTo(text.length);
  return passages;
}

/** Where the line of `offset` starts, but not before `from`. */
const lineStartAfter = (text: string, from: number, offset: number): number =>
  from + text.slice(from, offset).lastIndexOf("\n") + 1;
