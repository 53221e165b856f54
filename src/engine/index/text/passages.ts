import type { CodeSymbol } from "../../model/graph.ts";

/** The text that belongs to one symbol and to none of its members. Together, a file's passages hold all its text. */
export interface Passage {
  id: string;
  name: string;
  comment: string;
  code: string;
}

const COMMENT_LINE = /^\s*(\/\/|\/?\*|#(?!\s*(include|define|if|endif|pragma)\b)|@)/;

export const inPassageOrder = (symbols: readonly CodeSymbol[]): CodeSymbol[] =>
  symbols.toSorted((a, b) => a.start - b.start || b.end - a.end);

/** The file's own passage comes first, named by its path. */
export function passagesOf(path: string, text: string, symbols: readonly CodeSymbol[]): Passage[] {
  const file: Passage = { id: path, name: path.replace(/\.[^./]+$/, ""), comment: "", code: "" };
  const passages = [file];
  const open: { passage: Passage; end: number }[] = [];
  let at = 0;

  function assignUpTo(offset: number): void {
    if (offset <= at) return;
    (open.at(-1)?.passage ?? file).code += `${text.slice(at, offset)}\n`;
    at = offset;
  }
  function closeBefore(offset: number): void {
    for (let last = open.at(-1); last && last.end <= offset; last = open.at(-1)) {
      assignUpTo(last.end);
      open.pop();
    }
  }

  for (const { id, name, start, end } of inPassageOrder(symbols)) {
    closeBefore(start);
    assignUpTo(at + commentStart(text.slice(at, start)));
    const passage = { id, name, comment: text.slice(at, start), code: "" };
    passages.push(passage);
    open.push({ passage, end });
    at = Math.max(at, start);
  }
  closeBefore(Number.POSITIVE_INFINITY);
  assignUpTo(text.length);
  return passages;
}

/** Where the comment begins that stands right above a declaration, given the text before that declaration. */
export function commentStart(before: string): number {
  let start = before.lastIndexOf("\n") + 1;
  while (start > 1) {
    const above = before.lastIndexOf("\n", start - 2) + 1;
    if (!COMMENT_LINE.test(before.slice(above, start))) break;
    start = above;
  }
  return start;
}
