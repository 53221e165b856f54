import { isTestCode } from "../../languages/test-code.ts";
import type { CodeSymbol, Edge } from "../../model/graph.ts";
import type { Graph } from "../../model/project.ts";
import { LEADING_TESTS } from "./evidence.ts";
import { raise } from "./pointers.ts";
import { byScore, type RankedSymbol, type Ranking } from "./rank.ts";
import { PRIORS, SELECTION } from "./weights.ts";

/** The best matches lift what they use. They are few, since each may load its file's edges. */
const ANCHORS = 2;
/** A symbol that scores below this share of the best one is noise. */
const MIN_SHARE = 0.3;
const BELOW_FIRST = 0.999;

/** The few symbols to show for a task: those that match and belong together, and not all from one file. */
export function selectSymbols({ ranked, asksForTests }: Ranking, graph: Graph, limit: number): CodeSymbol[] {
  const best = ranked[0]?.score ?? 0;
  const firstFile = ranked[0]?.symbol.file;
  const tests = ranked.filter(({ symbol }) => !asksForTests && isTestCode(symbol)).slice(0, LEADING_TESTS);
  const lifts = liftsFrom(ranked.slice(0, ANCHORS), graph, SELECTION.lift / best);
  // A test scores low for being a test, but leads to the code that it exercises.
  const byTests = liftsFrom(tests, graph, SELECTION.liftByTest / PRIORS.test / best);
  const lifted = ranked
    .filter(({ score }) => score >= MIN_SHARE * best)
    .map(({ symbol, score }) => {
      const lift = Math.max(lifts.get(symbol.id) ?? 0, byTests.get(symbol.id) ?? 0);
      // Edges never change the first file, so that it is the same before there is a graph.
      return { symbol, score: Math.min(score * (1 + lift), symbol.file === firstFile ? Infinity : best * BELOW_FIRST) };
    })
    .sort(byScore);
  const spread = discountRepeats(lifted, (symbol) => symbol.file, SELECTION.sameFile);
  return discountRepeats(spread, (symbol) => symbol.name, SELECTION.sameName)
    .slice(0, limit)
    .map(({ symbol }) => symbol);
}

const isUse = (edge: Edge) => edge.certain && edge.relation !== "imports" && edge.source !== edge.target;

function discountRepeats(
  ranked: RankedSymbol[],
  keyOf: (symbol: CodeSymbol) => string,
  factor: number,
): RankedSymbol[] {
  return [...Map.groupBy(ranked, ({ symbol }) => keyOf(symbol)).values()]
    .flatMap((group) => group.map(({ symbol, score }, better) => ({ symbol, score: score * factor ** better })))
    .sort(byScore);
}

/** A symbol that uses many others says little about each. */
function liftsFrom(anchors: readonly RankedSymbol[], graph: Graph, perScore: number): Map<string, number> {
  const lifts = new Map<string, number>();
  for (const { symbol, score } of anchors) {
    const used = graph.boundFrom(symbol.id).filter(isUse);
    for (const { target } of used) raise(lifts, target, (perScore * score) / Math.sqrt(used.length));
  }
  return lifts;
}
