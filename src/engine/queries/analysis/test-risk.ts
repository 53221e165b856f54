import { cached } from "../../languages/tree-sitter/cached.ts";
import type { Graph, Project } from "../../model/project.ts";
import { isInlineTest } from "../../search/test-code.ts";
import { type Codebase, isCallable, type Within } from "./codebase.ts";
import { complexities, connectionsOf, highestFirst } from "./rankings.ts";

/** How much of a function's risk is left, by how tests reach it. */
export const EXPOSURE = { directly: 0.1, indirectly: 0.3, possibly: 0.6, never: 1 };
type Reached = keyof typeof EXPOSURE;

/** Scored by complexity × (1 + log2(1 + users)) × exposure. */
export async function testRisks(project: Project, base: Codebase, within?: Within) {
  const reach = reachOfTests(base, await project.graph());
  const connections = connectionsOf(base);
  return highestFirst(
    complexities(project, base, within).map(({ symbol, score: complexity }) => {
      const [users, reached] = [connections.get(symbol.id)?.users ?? 0, reach.get(symbol.id) ?? "never"];
      return { symbol, complexity, users, reached, score: complexity * (1 + Math.log2(1 + users)) * EXPOSURE[reached] };
    }),
  );
}

const reachByBase = new WeakMap<Codebase, Map<string, Reached>>();

function reachOfTests(base: Codebase, graph: Graph): Map<string, Reached> {
  const known = reachByBase.get(base);
  if (known) return known;
  const [certain, possible] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const link = (steps: typeof certain, from: string, to: string) => cached(steps, from, () => []).push(to);
  const reach = new Map<string, Reached>();
  for (const { role, node, symbols, edges } of base.files.values()) {
    for (const edge of edges) {
      // A call of a base's method may run any override.
      if (edge.relation === "overrides") link(possible, edge.target, edge.source);
      else link(edge.certain && edge.relation !== "imports" ? certain : possible, edge.source, edge.target);
    }
    for (const symbol of [node, ...symbols]) {
      if (role === "test" || isInlineTest(symbol)) reach.set(symbol.id, "directly");
      const parent = base.symbols.get(symbol.parent ?? "");
      if (parent && isCallable(parent)) link(certain, parent.id, symbol.id);
      else if (parent?.kind === "variable") link(possible, parent.id, symbol.id);
    }
  }
  function add(ids: Iterable<string> | undefined, how: Reached): void {
    for (const id of ids ?? []) if (!reach.has(id)) reach.set(id, how);
  }
  for (const id of [...reach.keys()]) add(certain.get(id), "directly");
  // These loops also visit what they add.
  for (const id of reach.keys()) add(certain.get(id), "indirectly");
  const followed = new Set<unknown>();
  for (const id of reach.keys()) {
    add(certain.get(id), "possibly");
    add(possible.get(id), "possibly");
    for (const { targets } of graph.openCallsFrom(id)) {
      if (!followed.has(targets))
        add(
          targets.map((target) => target.id),
          "possibly",
        );
      followed.add(targets);
    }
  }
  reachByBase.set(base, reach);
  return reach;
}
