import { expect, test } from "vitest";
import { callsFrom, callsTo, shortestChain, walkCalls } from "../../../../src/engine/features/graph/call-graph.ts";
import { dependentsOf } from "../../../../src/engine/features/graph/dependents.ts";

/** `count` overrides of one method, each of which calls that method and makes an open call of its name. */
function namesakes(count) {
  const symbol = (id) => ({ id, name: "run", kind: "method", file: "a.py" });
  const edge = (source, target, relation, certain = true) => ({ source, target, relation, certain, lines: [1] });
  const ids = Array.from({ length: count }, (_, index) => `step${index}`);
  const targets = ids.map(symbol);
  const open = ids.map((source) => ({ source, lines: [1] }));
  const from = (id) => (id === "base" ? [] : [edge(id, "base", "calls"), edge(id, "base", "overrides")]);
  const work = { edges: 0 };
  const counted = (edges) => {
    work.edges += edges.length;
    return edges;
  };
  const graph = {
    boundFrom: (id) => counted(from(id)),
    boundTo: (id) => counted(id === "base" ? ids.flatMap(from) : []),
    overrides: (id) => from(id).slice(1),
    openCallsFrom: () => [{ name: "run", lines: [1], targets }],
    openCallsTo: () => open,
    incoming: (id) => [...graph.boundTo(id), ...counted(ids.map((source) => edge(source, id, "calls", false)))],
  };
  const project = {
    symbol: (id) => counted([symbol(id)])[0],
    files: new Map(),
  };
  const stepOf = (calls) => (one, walk) => calls(project, graph, one, walk);
  return { project, graph, symbol, stepOf, work };
}

test.each([
  ["callees", ({ symbol, stepOf }) => walkCalls(symbol("step0"), stepOf(callsFrom), 3).reached],
  ["callers", ({ symbol, stepOf }) => walkCalls(symbol("base"), stepOf(callsTo), 3).reached],
  ["impact", ({ project, graph, symbol }) => dependentsOf(project, graph, [symbol("base")], 3).found],
])("%s reaches all namesakes, and looks at each a few times only", (_, reach) => {
  const parts = namesakes(200);
  expect(reach(parts).length).toBeGreaterThanOrEqual(200);
  expect(parts.work.edges).toBeLessThan(200 * 20);
});

test("a chain that does not exist is ruled out without trying each pair of namesakes", () => {
  const { symbol, stepOf, work } = namesakes(200);
  expect(shortestChain(symbol("step0"), symbol("elsewhere"), stepOf(callsFrom), 12)).toBeUndefined();
  expect(work.edges).toBeLessThan(200 * 20);
});
