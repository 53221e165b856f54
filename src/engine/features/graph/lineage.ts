/** The types above or below a type, as far as they are certain. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";

/** Nearest first, and without the type itself. */
export function relativesOf(project: Project, graph: Graph, type: CodeSymbol, side: "above" | "below"): CodeSymbol[] {
  const ids = new Set([type.id]);
  for (const id of ids) {
    for (const { relation, certain, source, target } of side === "above" ? graph.boundFrom(id) : graph.boundTo(id)) {
      if (relation === "inherits" && certain) ids.add(side === "above" ? target : source);
    }
  }
  return [...ids].slice(1).flatMap((id) => project.symbol(id) ?? []);
}
