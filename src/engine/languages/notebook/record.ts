/** Moves the syntax record of a notebook's joined cells to the file as it is saved. */
import type { SyntaxRecord } from "../../syntax/record.ts";

const OFFSET = /^(start|end|at|\w+Start)$/;

export function recordInFile(record: SyntaxRecord, code: string, inFile: (offset: number) => number): SyntaxRecord {
  const moved = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value), (key, item) => (OFFSET.test(key) ? inFile(item) : item));
  return {
    syntax: moved(record.syntax),
    calls: () => moved(record.calls()),
    detail() {
      const detail = record.detail();
      // In the file, a string is escaped once more.
      for (const token of detail.tokens) token.canonical ??= code.slice(token.start, token.end);
      return moved(detail);
    },
  };
}
