/** Budgets count UTF-8 bytes, which follow tokens across scripts better than characters do. */
export const CHARS_PER_TOKEN = 4;
/** The room for the list or code in one answer. Its first and last lines come on top. */
export const ANSWER_CHARS = 11_000;

export const sizeOf = (text: string): number => Buffer.byteLength(text);

/** The leading lines that fit, line breaks included. */
export function linesWithin(lines: readonly string[], budget: number): string[] {
  let left = budget;
  const firstOver = lines.findIndex((line) => {
    left -= sizeOf(line) + 1;
    return left < 0;
  });
  return lines.slice(0, firstOver < 0 ? lines.length : firstOver);
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}
