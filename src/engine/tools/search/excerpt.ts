import { shown } from "../../base/secrets/mask.ts";
import { identifiersIn, termsOf } from "../../index/text/terms.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { clip, sizeOf } from "../shared/budget.ts";
import { linesOf } from "../shared/format.ts";
import { sourceOf } from "../shared/source-text.ts";

const MAX_LINE = 160;
/** How many lines to either side share in a line's relevance. */
const REACH = 3;
export const GAP = "…";

/** A symbol's numbered lines: all of them if they fit, or else its first line and those around the question's terms. */
export function excerptOf(
  symbol: CodeSymbol,
  concealedText: string,
  terms: ReadonlyMap<string, number>,
  budget: number,
): string[] {
  const lines = linesOf(shown(sourceOf(symbol, concealedText).body));
  const indent = Math.max(0, lines[0]?.search(/\S/) ?? 0);
  const numbered = lines.map((line, index) => {
    const shifted = line.slice(Math.min(indent, Math.max(0, line.search(/\S/))));
    return `${symbol.startLine + index} ${clip(shifted.trimEnd(), MAX_LINE)}`;
  });

  if (sizeOf(numbered.join("\n")) < budget) return numbered;

  const chosen: number[] = [];
  let left = budget - sizeOf(GAP) - 1;
  const taken = new Set<number>();
  for (const index of byRelevance(lines, terms)) {
    const opensGap = index > 0 && !taken.has(index - 1) && !taken.has(index + 1);
    left -= sizeOf(numbered[index] as string) + 1 + (opensGap ? sizeOf(GAP) + 1 : 0);
    if (left < 0) break;
    taken.add(index);
    chosen.push(index);
  }
  return chosen
    .sort((a, b) => a - b)
    .flatMap((index) =>
      taken.has(index + 1) || index === lines.length - 1
        ? [numbered[index] as string]
        : [numbered[index] as string, GAP],
    );
}

function byRelevance(lines: string[], terms: ReadonlyMap<string, number>): number[] {
  const own = lines.map((line) => {
    const held = new Set(identifiersIn(line.slice(0, MAX_LINE)).flatMap(termsOf));
    return [...held].reduce((sum, term) => sum + (terms.get(term) ?? 0), 0);
  });
  const relevance = own.map((_, index) => {
    const window = own.slice(Math.max(0, index - REACH), index + REACH + 1);
    return index === 0 ? Number.POSITIVE_INFINITY : Math.max(...window);
  });
  return [...lines.keys()].sort((a, b) => (relevance[b] as number) - (relevance[a] as number) || a - b);
}
