/** Walks the supertypes and subtypes of a type, or the overrides of a method. */
import type { CodeSymbol, Edge } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";

export interface Relative {
  symbol: CodeSymbol;
  depth: number;
  /** The nearer type or method through which it was reached. */
  through: CodeSymbol;
  /** False when a step on the way is only possible. */
  certain: boolean;
}

/** Supertypes or subtypes; for a method, those that it overrides or that override it. Nearest first. */
export function relativesOf(project: Project, graph: Graph, start: CodeSymbol, direction: "up" | "down"): Relative[] {
  const isStep = ({ relation }: Edge) => relation === "inherits" || relation === "overrides";
  const found = new Map([[start.id, { symbol: start, depth: 0, through: start, certain: true }]]);
  // The loops also visit what they add. Certain ways go first, so that a possible one never hides them.
  for (const onlyCertain of [true, false]) {
    for (const { symbol: through, depth, certain } of found.values()) {
      for (const edge of (direction === "up" ? graph.boundFrom(through.id) : graph.boundTo(through.id)).filter(
        isStep,
      )) {
        const symbol = project.symbol(direction === "up" ? edge.target : edge.source);
        if (!symbol || found.has(symbol.id) || (onlyCertain && !edge.certain)) continue;
        found.set(symbol.id, { symbol, depth: depth + 1, through, certain: certain && edge.certain });
      }
    }
  }
  return [...found.values()].slice(1).sort((a, b) => a.depth - b.depth);
}
