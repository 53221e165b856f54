import type { ExportedGraph, ExportedNode } from "../graph/export.ts";
import { type Community, findCommunities, isCertainUse } from "./communities.ts";
import { rank } from "./network.ts";

export interface MapNode extends ExportedNode {
  community: number;
  /** PageRank over certain uses. */
  centrality: number;
}

/** The exported graph with its analysis: the content of graph.json, and all that the report and the page are made from. */
export interface CodeMap extends ExportedGraph {
  /** Whether the analysis followed the direction of edges. The edges themselves always keep it. */
  directed: boolean;
  communities: Community[];
  nodes: MapNode[];
}

export function analyse(graph: ExportedGraph, directed: boolean): CodeMap {
  const communities = findCommunities(graph, directed);
  const communityOf = new Map(communities.flatMap(({ id, files }) => files.map((file) => [file, id])));
  const ids = graph.nodes.map((node) => node.id);
  const ranks = rank(ids, graph.edges.filter(isCertainUse), directed);
  const nodes = graph.nodes.map((node, position) => ({
    ...node,
    community: communityOf.get(node.sourceFile) ?? 0,
    centrality: Number(ranks[position]?.toPrecision(4)),
  }));
  return { ...graph, directed, communities, nodes };
}

/** The part of `graph` that lies under a project-relative folder. */
export function withinFolder(graph: ExportedGraph, folder: string): ExportedGraph {
  if (folder === "") return graph;
  const nodes = graph.nodes.filter((node) => node.sourceFile.startsWith(`${folder}/`));
  const ids = new Set(nodes.map((node) => node.id));
  return { ...graph, nodes, edges: graph.edges.filter((edge) => ids.has(edge.source) && ids.has(edge.target)) };
}

/** One record per line, so that a committed graph.json has readable diffs. */
export function renderJson({ format, directed, communities, nodes, edges }: CodeMap): string {
  const lists = Object.entries({ communities, nodes, edges }).map(
    ([key, records]) => `"${key}":[\n${records.map((record) => JSON.stringify(record)).join(",\n")}\n]`,
  );
  return `{"format":${format},"directed":${directed},\n${lists.join(",\n")}}\n`;
}

/** Reads the flag from the first line of a graph.json, whatever state the rest is in. */
export const isDirectedJson = (json: string) => /^\{\s*"format":\s*\d+,\s*"directed":\s*true/.test(json);
