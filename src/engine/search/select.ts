import type { CodeSymbol, Edge } from "../model/graph.ts";
import type { Graph } from "../model/project.ts";
import { byScore, type RankedSymbol } from "./rank.ts";

/** The best matches lift their neighbours in the graph, by this share at most. */
const ANCHORS = 10;
const MAX_LIFT = 0.25;
/** Each better symbol of the same file, or of the same name, weighs a symbol down by this factor. */
const SAME_FILE = 0.8;
const SAME_NAME = 0.85;
/** A symbol that scores below this share of the best one is noise. */
const MIN_SHARE = 0.25;

/** The few symbols to show for a task: those that match and belong together, and not all from one file. */
export function selectSymbols(ranked: readonly RankedSymbol[], graph: Graph, limit: number): CodeSymbol[] {
  const best = ranked[0]?.score ?? 0;
  const lifts = liftsFrom(ranked.slice(0, ANCHORS), graph, best);
  const lifted = ranked
    .filter(({ score }) => score >= MIN_SHARE * best)
    .map(({ symbol, score }) => ({ symbol, score: score * (1 + (lifts.get(symbol.id) ?? 0)) }))
    .sort(byScore);
  const spread = discountRepeats(lifted, (symbol) => symbol.file, SAME_FILE);
  return discountRepeats(spread, (symbol) => symbol.name, SAME_NAME)
    .slice(0, limit)
    .map(({ symbol }) => symbol);
}

function discountRepeats(
  ranked: RankedSymbol[],
  keyOf: (symbol: CodeSymbol) => string,
  factor: number,
): RankedSymbol[] {
  return [...Map.groupBy(ranked, ({ symbol }) => keyOf(symbol)).values()]
    .flatMap((group) => group.map(({ symbol, score }, better) => ({ symbol, score: score * factor ** better })))
    .sort(byScore);
}

/** A symbol with many neighbours says little about each. */
function liftsFrom(anchors: readonly RankedSymbol[], graph: Graph, best: number): Map<string, number> {
  const isUse = (edge: Edge) => edge.certain && edge.relation !== "imports" && edge.source !== edge.target;
  const lifts = new Map<string, number>();
  for (const { symbol, score } of anchors) {
    const users = graph.incoming(symbol.id).flatMap((edge) => (isUse(edge) ? edge.source : []));
    const used = graph.outgoing(symbol.id).flatMap((edge) => (isUse(edge) ? edge.target : []));
    for (const neighbours of [users, used]) {
      const lift = (MAX_LIFT * score) / best / Math.sqrt(neighbours.length);
      for (const id of neighbours) lifts.set(id, Math.max(lifts.get(id) ?? 0, lift));
    }
  }
  return lifts;
}
