import type { Graph } from "../../model/project.ts";

/** The id of a type, then those of all that it certainly inherits from, nearest first. */
export function lineageOf(code: Graph, type: string): string[] {
  const lineage = new Set([type]);
  for (const id of lineage)
    for (const { relation, certain, target } of code.boundFrom(id))
      if (certain && relation === "inherits") lineage.add(target);
  return [...lineage];
}
