import { isCallable } from "../../model/graph.ts";
import type { CodeFile } from "../structure/codebase.ts";
import { forEachStretch, perFile, sourceOf } from "../structure/source.ts";

export interface Measures {
  /** By a symbol's position in its file: 1 and its branches, without those of the named functions inside it. */
  complexity: Uint32Array;
  /** By position: the lines that hold more than a comment or the inside of a string. */
  lines: Uint32Array;
  startsProgram: boolean;
}

export const measuresOf = perFile((project, { path, analysis }: CodeFile): Measures => {
  const source = sourceOf(project, path, analysis);
  const { code, symbols } = source;
  const complexity = new Uint32Array(symbols.length).fill(1);
  const branches = analysis ? Array.from(code.matchAll(analysis.branches), ({ index }) => index) : [];
  const positions = new Map(symbols.map(({ id }, position) => [id, position]));
  let next = 0;
  forEachStretch(source, (owner, _, end) => {
    const first = next;
    while ((branches[next] ?? end) < end) next++;
    let [position, symbol] = [owner, symbols[owner]];
    while (symbol && !isCallable(symbol) && positions.has(symbol.parent ?? "")) {
      position = positions.get(symbol.parent ?? "") as number;
      symbol = symbols[position];
    }
    if (symbol) complexity[position] = (complexity[position] as number) + next - first;
  });

  const filledUpTo = [0];
  for (const line of code.split("\n")) filledUpTo.push((filledUpTo.at(-1) as number) + Number(/\S/.test(line)));
  const lines = Uint32Array.from(
    symbols,
    ({ startLine, endLine }) =>
      (filledUpTo[endLine] ?? (filledUpTo.at(-1) as number)) - (filledUpTo[startLine - 1] ?? 0),
  );
  return { complexity, lines, startsProgram: analysis?.startsProgram?.(source) === true };
});
