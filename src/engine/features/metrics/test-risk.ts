import { cached } from "../../base/cached.ts";
import type { Edge } from "../../model/graph.ts";
import { isCallable } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import type { Codebase, Within } from "../structure/codebase.ts";
import { complexities, connectionsOf, highestFirst, rounded } from "./rankings.ts";

/** How much of a function's risk is left, by how tests reach it. */
export const EXPOSURE = { directly: 0.1, indirectly: 0.3, possibly: 0.6, never: 1 };
type Reached = keyof typeof EXPOSURE;

/** Scored by complexity × (1 + log2(1 + users)) × exposure. */
export async function testRisks(project: Project, base: Codebase, within?: Within) {
  const reach = reachOfTests(base, await project.graph());
  const connections = connectionsOf(base);
  return highestFirst(
    complexities(project, base, within).map(({ symbol, score: complexity }) => {
      const [users, reached] = [connections.get(symbol)?.users ?? 0, reach.get(symbol.id) ?? "never"];
      return {
        symbol,
        complexity,
        users,
        reached,
        score: rounded(complexity * (1 + Math.log2(1 + users)) * EXPOSURE[reached]),
      };
    }),
  );
}

const reachByBase = new WeakMap<Codebase, Map<string, Reached>>();

function reachOfTests(base: Codebase, graph: Graph): Map<string, Reached> {
  const known = reachByBase.get(base);
  if (known) return known;
  const reach = new Map<string, Reached>();
  const edgesOf = new Map<string, readonly Edge[]>();
  /** What may run with a symbol although it has no edge to it: its overrides, and the code inside it. */
  const implied = new Map<string, Pick<Edge, "target" | "certain">[]>();
  const imply = (from: string, target: string, certain: boolean) =>
    cached(implied, from, () => []).push({ target, certain });
  for (const { role, node, symbols, edges, edgesBySource } of base.files.values()) {
    for (const { relation, source, target } of edges) if (relation === "overrides") imply(target, source, false);
    for (const [at, symbol] of [node, ...symbols].entries()) {
      edgesOf.set(symbol.id, edgesBySource[at] ?? []);
      if (role === "test" || base.inlineTests.has(symbol)) reach.set(symbol.id, "directly");
      const parent = base.symbols.get(symbol.parent ?? "");
      if (parent && (isCallable(parent) || parent.kind === "variable")) imply(parent.id, symbol.id, isCallable(parent));
    }
  }
  function follow(id: string, how: Reached): void {
    const add = (target: string, certain: boolean) =>
      (certain || how === "possibly") && !reach.has(target) && reach.set(target, how);
    for (const { target, relation, certain } of edgesOf.get(id) ?? []) {
      if (relation !== "overrides") add(target, certain && relation !== "imports");
    }
    for (const { target, certain } of implied.get(id) ?? []) add(target, certain);
  }
  for (const id of [...reach.keys()]) follow(id, "directly");
  // These loops also visit what they add.
  for (const id of reach.keys()) follow(id, "indirectly");
  const followed = new Set<unknown>();
  for (const id of reach.keys()) {
    follow(id, "possibly");
    for (const { targets } of graph.openCallsFrom(id)) {
      for (const target of followed.has(targets) ? [] : targets)
        if (!reach.has(target.id)) reach.set(target.id, "possibly");
      followed.add(targets);
    }
  }
  reachByBase.set(base, reach);
  return reach;
}
