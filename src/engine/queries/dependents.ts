import type { CodeSymbol, Edge } from "../model/graph.ts";
import type { Graph, Project } from "../model/project.ts";

const CONSTRUCTORS = new Set(["constructor", "__init__", "initialize"]);

export interface Dependent {
  symbol: CodeSymbol;
  depth: number;
  /** The edge by which it was first reached. */
  edge: Edge;
}

export interface Dependents {
  /** Nearest first. */
  found: Dependent[];
  /** The ids of symbols that only a possible edge would add. */
  possible: string[];
  /** More lie past the depth limit. */
  goesDeeper: boolean;
}

/** The methods that `id` overrides, at any distance. A call to one of them may run it. */
export const overriddenBy = (graph: Graph, id: string): string[] =>
  closure(id, (from) => graph.overrides(from).map((edge) => edge.target));

export const overridersOf = (graph: Graph, id: string): string[] =>
  closure(id, (from) => graph.incoming(from).flatMap((edge) => (edge.relation === "overrides" ? edge.source : [])));

function closure(start: string, next: (id: string) => string[]): string[] {
  const reached = new Set([start]);
  for (const id of reached) for (const other of next(id)) reached.add(other);
  return [...reached].slice(1);
}

/** The calls that run a constructor although they name its class. */
export function instantiations(graph: Graph, { kind, name, parent }: CodeSymbol): Edge[] {
  if (kind !== "method" || !parent || !CONSTRUCTORS.has(name)) return [];
  return graph.incoming(parent).filter((edge) => edge.relation === "calls");
}

/** What may behave differently once `changed` do, through certain edges. */
export function dependentsOf(
  project: Project,
  graph: Graph,
  changed: readonly CodeSymbol[],
  maxDepth: number,
): Dependents {
  const seen = new Set(changed.map((symbol) => symbol.id));
  const followsImports = changed.some((symbol) => symbol.kind === "file");
  const found: Dependent[] = [];
  const doubtful = new Set<string>();

  /** Importers of a file do not depend on each symbol it uses, and an override not on the body that it replaces. */
  const spreads = ({ relation }: Edge, depth: number): boolean =>
    relation === "imports" ? followsImports : relation !== "overrides" || depth === 1;

  let frontier = changed;
  for (let depth = 1; depth <= maxDepth && frontier.length > 0; depth++) {
    const first = found.length;
    for (const target of frontier) {
      for (const edge of usesOf(graph, target)) {
        if (seen.has(edge.source) || !spreads(edge, depth)) continue;
        const symbol = edge.certain ? project.symbol(edge.source) : undefined;
        if (symbol) found.push({ symbol, depth, edge });
        (symbol ? seen : doubtful).add(edge.source);
      }
    }
    frontier = found.slice(first).map(({ symbol }) => symbol);
  }
  const isNew = (edge: Edge) => edge.certain && !seen.has(edge.source) && spreads(edge, maxDepth + 1);
  const goesDeeper = frontier.some((symbol) => usesOf(graph, symbol).some(isNew));
  return { found, possible: [...doubtful].filter((id) => !seen.has(id)), goesDeeper };
}

function usesOf(graph: Graph, symbol: CodeSymbol): readonly Edge[] {
  const direct = graph.incoming(symbol.id);
  if (symbol.kind !== "method" && symbol.kind !== "field") return direct;
  const dispatched = overriddenBy(graph, symbol.id)
    .flatMap((id) => graph.incoming(id))
    .filter((edge) => edge.relation !== "overrides");
  return [...direct, ...dispatched, ...instantiations(graph, symbol)];
}
