import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";

/** The id of a type, then those of all that it certainly inherits from, nearest first. */
export function lineageOf(code: Graph, type: string): string[] {
  const lineage = new Set([type]);
  for (const id of lineage)
    for (const { relation, certain, target } of code.boundFrom(id))
      if (certain && relation === "inherits") lineage.add(target);
  return [...lineage];
}

/** The nearest method with one of these names that a type has or inherits. */
export function methodOf(project: Project, code: Graph, type: string, names: string[]): CodeSymbol | undefined {
  for (const id of lineageOf(code, type)) {
    const members = project.symbolsIn(project.symbol(id)?.file ?? "");
    const method = members.find(({ parent, kind, name }) => parent === id && kind === "method" && names.includes(name));
    if (method) return method;
  }
  return undefined;
}
