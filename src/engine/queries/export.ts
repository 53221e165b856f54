import { compareText } from "../base/order.ts";
import type { CodeSymbol, Relation, SymbolKind } from "../model/graph.ts";
import type { Graph, Project } from "../model/project.ts";

export interface ExportedNode {
  id: string;
  label: string;
  type: SymbolKind;
  sourceFile: string;
  /** Such as `L3`. */
  sourceLocation: string;
}

export interface ExportedEdge {
  source: string;
  target: string;
  relation: Exclude<Relation, "overrides"> | "contains";
  confidence: "EXTRACTED" | "AMBIGUOUS";
}

/** Nodes are sorted by id, and edges by source, target and relation. */
export interface ExportedGraph {
  format: 1;
  nodes: ExportedNode[];
  edges: ExportedEdge[];
}

export async function exportGraph(project: Project): Promise<ExportedGraph> {
  const graph = await project.graph();
  const symbols = [...project.files.keys()]
    .flatMap((path) => [project.symbol(path) as CodeSymbol, ...project.symbolsIn(path)])
    .sort((a, b) => compareText(a.id, b.id));
  const children = Map.groupBy(symbols, (symbol) => symbol.parent);
  const edges = symbols.flatMap(({ id }) => edgesFrom(id, children.get(id) ?? [], graph));
  return { format: 1, nodes: symbols.map(nodeOf), edges };
}

function nodeOf({ id, name, kind, file, line }: CodeSymbol): ExportedNode {
  return { id, label: name, type: kind, sourceFile: file, sourceLocation: `L${line}` };
}

function edgesFrom(source: string, children: CodeSymbol[], graph: Graph): ExportedEdge[] {
  const edges = children.map(({ id }): ExportedEdge => {
    return { source, target: id, relation: "contains", confidence: "EXTRACTED" };
  });
  for (const { target, relation, certain } of graph.outgoing(source)) {
    if (relation !== "overrides")
      edges.push({ source, target, relation, confidence: certain ? "EXTRACTED" : "AMBIGUOUS" });
  }
  return edges.sort((a, b) => compareText(a.target, b.target) || compareText(a.relation, b.relation));
}
