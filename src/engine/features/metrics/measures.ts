/** How large and how branched each symbol of a file is. */
import { spanAt } from "../../base/spans.ts";
import type { Source } from "../../languages/api/analysis/source.ts";
import type { CodeFile } from "../structure/codebase.ts";
import { perFile, sourceOf } from "../structure/source.ts";

export interface Measures {
  /** By a symbol's position in its file: 1 and its branches, without those of the named functions inside it. */
  complexity: Uint32Array;
  /** By position: the lines that hold more than a comment or the inside of a string. */
  lines: Uint32Array;
  startsProgram: boolean;
}

export const measuresOf = perFile((project, { path, analysis }: CodeFile): Measures => {
  const source = sourceOf(project, path);
  const { symbols, syntax } = source;
  const complexity = Uint32Array.from(syntax.symbols, ({ branches }) => 1 + branches);
  const filledUpTo = filledLinesOf(source);
  const lines = Uint32Array.from(
    symbols,
    ({ startLine, endLine }) =>
      (filledUpTo[endLine] ?? (filledUpTo.at(-1) as number)) - (filledUpTo[startLine - 1] ?? 0),
  );
  return { complexity, lines, startsProgram: analysis?.startsProgram?.(source) === true };
});

/** For each line, how many up to it hold code or the start of a string. */
function filledLinesOf({ text, lines, syntax }: Source): number[] {
  const counts = [0];
  for (let line = 1; line <= lines.count; line++) {
    const end = lines.startOf(line + 1) ?? text.length;
    let at = lines.startOf(line) as number;
    while (at < end) {
      if (text.charCodeAt(at) <= 32) {
        at++;
        continue;
      }
      const string = spanAt(syntax.strings, at);
      const passed = string && string.start < at ? string : spanAt(syntax.comments, at);
      if (!passed) break;
      at = passed.end;
    }
    counts.push((counts.at(-1) as number) + Number(at < end));
  }
  return counts;
}
