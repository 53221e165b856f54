import { compareText } from "../base/order.ts";
import type { Edge } from "./graph.ts";
import type { Graph } from "./project.ts";

const none = () => [];

export const NO_EDGES: Graph = {
  incoming: none,
  outgoing: none,
  overrides: none,
  boundFrom: none,
  boundTo: none,
  openCallsFrom: none,
  openCallsTo: none,
  sitesOf: none,
  filesUsing: none,
};

export const possibleCall = (source: string, target: string, lines: number[]): Edge => ({
  source,
  target,
  relation: "calls",
  certain: false,
  lines,
});

/** Sorts by the id at the `other` end, then by relation. Of two edges that agree in both, the certain one stays. */
export function inOrder(edges: Edge[], other: "source" | "target"): Edge[] {
  if (edges.length < 2) return edges;
  const compare = (a: Edge, b: Edge) => compareText(a[other], b[other]) || compareText(a.relation, b.relation);
  edges.sort((a, b) => compare(a, b) || Number(b.certain) - Number(a.certain));
  const kept: Edge[] = [];
  for (const edge of edges) {
    const last = kept.at(-1);
    if (!last || compare(last, edge) !== 0) kept.push(edge);
    else if (!last.certain)
      kept[kept.length - 1] = { ...last, lines: [...new Set([...last.lines, ...edge.lines])].sort((a, b) => a - b) };
  }
  return kept;
}
