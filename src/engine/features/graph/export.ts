import { compareText } from "../../base/order.ts";
import type { CodeSymbol, Relation, SymbolKind } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";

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
  /** How many possible calls have no edge, since their name has more than `MAX_NAMESAKES` declarations. */
  possibleCallsLeftOut?: number;
}

/** An edge to every `get` from every call of one would grow with the square of the code. The tools list them all. */
const MAX_NAMESAKES = 12;

export async function exportGraph(project: Project): Promise<ExportedGraph> {
  const graph = await project.graph();
  const symbols = [...project.files.keys()]
    .flatMap((path) => [project.symbol(path) as CodeSymbol, ...project.symbolsIn(path)])
    .sort((a, b) => compareText(a.id, b.id));
  const children = Map.groupBy(symbols, (symbol) => symbol.parent);
  let leftOut = 0;
  const edges = symbols.flatMap(({ id, file }) => {
    const open = graph.openCallsFrom(id).flatMap(({ targets }) => {
      leftOut += Math.max(0, targets.length - MAX_NAMESAKES);
      return nearest(targets, file, graph);
    });
    return edgesFrom(id, children.get(id) ?? [], open, graph);
  });
  return { format: 1, nodes: symbols.map(nodeOf), edges, ...(leftOut > 0 && { possibleCallsLeftOut: leftOut }) };
}

function nodeOf({ id, name, kind, file, line }: CodeSymbol): ExportedNode {
  return { id, label: name, type: kind, sourceFile: file, sourceLocation: `L${line}` };
}

function edgesFrom(source: string, children: CodeSymbol[], open: CodeSymbol[], graph: Graph): ExportedEdge[] {
  const edges = children.map(({ id }): ExportedEdge => {
    return { source, target: id, relation: "contains", confidence: "EXTRACTED" };
  });
  for (const { target, relation, certain } of graph.boundFrom(source)) {
    if (relation !== "overrides")
      edges.push({ source, target, relation, confidence: certain ? "EXTRACTED" : "AMBIGUOUS" });
  }
  const called = new Set(edges.flatMap(({ target, relation }) => (relation === "calls" ? target : [])));
  for (const target of new Set(open.map(({ id }) => id)).difference(called)) {
    edges.push({ source, target, relation: "calls", confidence: "AMBIGUOUS" });
  }
  return edges.sort((a, b) => compareText(a.target, b.target) || compareText(a.relation, b.relation));
}

/** Those in the calling file and in the files that it imports come first, then those whose paths sort next to it. */
function nearest(namesakes: readonly CodeSymbol[], file: string, graph: Graph): readonly CodeSymbol[] {
  if (namesakes.length <= MAX_NAMESAKES) return namesakes;
  const imports = graph.boundFrom(file).filter(({ relation }) => relation === "imports");
  const near = new Set([file, ...imports.map(({ target }) => target)]);
  const own = namesakes.findLastIndex((symbol) => symbol.file < file) + 1;
  const start = Math.max(0, Math.min(own - MAX_NAMESAKES / 2, namesakes.length - MAX_NAMESAKES));
  const chosen = [
    ...namesakes.filter((symbol) => near.has(symbol.file)),
    ...namesakes.slice(start, start + MAX_NAMESAKES),
  ];
  return [...new Set(chosen)].slice(0, MAX_NAMESAKES);
}
