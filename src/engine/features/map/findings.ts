import { isTestPath } from "../../languages/test-code.ts";
import type { ExportedEdge } from "../graph/export.ts";
import type { CodeMap, MapNode } from "./code-map.ts";
import { isCertainUse } from "./communities.ts";

export interface CentralNode {
  node: MapNode;
  incoming: number;
  outgoing: number;
}

export interface SurprisingLink {
  source: MapNode;
  target: MapNode;
  relation: ExportedEdge["relation"];
  /** How many links join the two communities, this one included. */
  crossings: number;
}

/** `Session.refresh`, as its id has it. A file goes by its path. */
export const nameOf = ({ id, sourceFile }: MapNode) => id.slice(sourceFile.length + 1) || id;

/** The nodes that `ids` name, in their order, with their certain uses. */
export function centralNodes({ nodes, edges }: CodeMap, ids: string[]): CentralNode[] {
  const uses = edges.filter(isCertainUse);
  const incoming = Map.groupBy(uses, (edge) => edge.target);
  const outgoing = Map.groupBy(uses, (edge) => edge.source);
  const nodeById = new Map(nodes.map((node) => [node.id, node]));
  return ids.flatMap((id) => {
    const node = nodeById.get(id);
    return node ? { node, incoming: incoming.get(id)?.length ?? 0, outgoing: outgoing.get(id)?.length ?? 0 } : [];
  });
}

/**
 * One link for each pair of communities with fewer links than usual, the rarest first. A use by a test or of a hub
 * surprises nobody, so tests are left out and a pair is shown by the link with the least central target.
 */
export function surprisingLinks({ nodes, edges }: CodeMap): SurprisingLink[] {
  const nodeById = new Map(nodes.map((node) => [node.id, node]));
  const bridges = edges.filter(isCertainUse).flatMap(({ source: from, target: to, relation }) => {
    const source = nodeById.get(from);
    const target = nodeById.get(to);
    const crosses = source && target && source.community !== target.community;
    return crosses && relation !== "imports" && !isTestPath(source.sourceFile) ? [{ source, target, relation }] : [];
  });
  const byPair = Map.groupBy(bridges, ({ source, target }) => [source.community, target.community].sort().join());
  return [...byPair.values()]
    .filter((links) => links.length <= bridges.length / byPair.size)
    .map((links) => ({
      ...links.reduce((best, link) => (link.target.centrality < best.target.centrality ? link : best)),
      crossings: links.length,
    }))
    .sort((a, b) => a.crossings - b.crossings);
}
