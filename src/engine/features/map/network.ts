import { createRequire } from "node:module";
import { MultiDirectedGraph, MultiUndirectedGraph } from "graphology";

// These two are CommonJS, but their types describe a default export, which `import` would not find.
const require = createRequire(import.meta.url);
const louvain: typeof import("graphology-communities-louvain").default = require("graphology-communities-louvain");
const pagerank: typeof import("graphology-metrics/centrality/pagerank.js").default = require("graphology-metrics/centrality/pagerank.js");

export interface Link {
  source: string;
  target: string;
  weight?: number;
}

/** The total change in rank at which PageRank has settled. */
const RANK_TOLERANCE = 1e-5;

/** The PageRank of each of `ids`, in their order. The ranks add up to 1. */
export function rank(ids: string[], links: Link[], directed: boolean): number[] {
  if (ids.length === 0) return [];
  const options = { getEdgeWeight: "weight", tolerance: RANK_TOLERANCE / ids.length } as const;
  return Object.values(pagerank(toNetwork(ids, links, directed), options));
}

/** Splits `ids` into Louvain communities. Nodes are visited in order, so the result never varies. */
export function cluster(ids: string[], links: Link[], directed: boolean): string[][] {
  const communityAt = louvain(toNetwork(ids, links, directed), { randomWalk: false });
  return [...Map.groupBy(ids, (_, position) => communityAt[position]).values()];
}

/** Nodes are keyed by position, because graphology keeps keys in plain objects, where `__proto__` is special. */
function toNetwork(ids: string[], links: Link[], directed: boolean) {
  const network = directed ? new MultiDirectedGraph() : new MultiUndirectedGraph();
  const keys = new Map(ids.map((id, position) => [id, network.addNode(position)]));
  for (const [position, { source, target, weight = 1 }] of links.entries()) {
    if (source !== target) network.addEdgeWithKey(position, keys.get(source), keys.get(target), { weight });
  }
  return network;
}
