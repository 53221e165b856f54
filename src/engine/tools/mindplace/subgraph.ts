import { rankSymbols } from "../../features/search/rank.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { certainConnectionsOf } from "./connections.ts";

export interface Reached {
  symbol: CodeSymbol;
  /** Steps from the nearest match; a match itself has 0. */
  depth: number;
  score: number;
}

const MAX_MATCHES = 8;
/** A match scores at least this share of the best one. */
const MIN_SHARE = 0.3;
/** How many ranked symbols count as bearing on the question when the walk meets them. */
const RANKED = 100;
/** A call says more about how code works than a reference or an import. */
const CALL_WEIGHT = 3;

/**
 * The best matches for `question`, then their neighbours, then those neighbours' neighbours that bear on the question
 * themselves. `weakerMatches` counts the symbols that match and were not reached.
 */
export function subgraphFor(project: Project, graph: Graph, question: string) {
  const { ranked, total } = rankSymbols(project, question, RANKED);
  const relevance = new Map(ranked.map(({ symbol, score }) => [symbol.id, score]));
  const matches = ranked
    .slice(0, MAX_MATCHES)
    .filter(({ score }) => score >= MIN_SHARE * (ranked[0]?.score ?? 0))
    .map(({ symbol, score }) => ({ symbol, score, depth: 0 }));
  const seen = new Set(matches.map(({ symbol }) => symbol.id));

  /** Each symbol shares its score among its neighbours, so that a hub's many callers do not crowd out the rest. */
  function stepFrom(frontier: Reached[]): Reached[] {
    const next = new Map<string, Reached>();
    for (const { symbol, score, depth } of frontier) {
      const connections = certainConnectionsOf(project, graph, symbol);
      for (const { other, relation } of connections.filter(({ other }) => !seen.has(other.id))) {
        const reached = next.get(other.id) ?? { symbol: other, depth: depth + 1, score: relevance.get(other.id) ?? 0 };
        reached.score += ((relation === "calls" ? CALL_WEIGHT : 1) * score) / connections.length;
        next.set(other.id, reached);
      }
    }
    for (const id of next.keys()) seen.add(id);
    return [...next.values()].sort((a, b) => b.score - a.score);
  }

  const neighbours = stepFrom(matches);
  const further = stepFrom(neighbours).filter(({ symbol }) => relevance.has(symbol.id));
  const reached = [...matches, ...neighbours, ...further];
  return { reached, weakerMatches: total - reached.filter(({ symbol }) => relevance.has(symbol.id)).length };
}
