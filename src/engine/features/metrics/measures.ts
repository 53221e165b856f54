/** How large and how branched each symbol of a file is. */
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
  const { code, symbols, syntax } = source;
  const complexity = Uint32Array.from(syntax.symbols, ({ branches }) => 1 + branches);
  const filledUpTo = [0];
  for (const line of code.split("\n")) filledUpTo.push((filledUpTo.at(-1) as number) + Number(/\S/.test(line)));
  const lines = Uint32Array.from(
    symbols,
    ({ startLine, endLine }) =>
      (filledUpTo[endLine] ?? (filledUpTo.at(-1) as number)) - (filledUpTo[startLine - 1] ?? 0),
  );
  return { complexity, lines, startsProgram: analysis?.startsProgram?.(source) === true };
});
