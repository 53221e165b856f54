import { compareText } from "../../base/order.ts";
import { isTestPath } from "../../languages/test-code.ts";
import { inOrder, possibleCall } from "../../model/edges.ts";
import { type CodeSymbol, type Edge, isCallable } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { instantiations, overriddenBy, overridersOf } from "./dependents.ts";
import { Walk } from "./walk.ts";

/** One step of a walk, which may run with the calls or against them. `file` and `lines` are always the caller's. */
export interface Call {
  from: CodeSymbol;
  to: CodeSymbol;
  certain: boolean;
  file: string;
  lines: number[];
}

export interface Reached {
  symbol: CodeSymbol;
  depth: number;
  certain: boolean;
  calls: Call[];
}

type Step = (symbol: CodeSymbol, walk: Walk) => Call[];

const isCall = (edge: Edge): boolean => edge.relation === "calls";
const asPossible = (edge: Edge): Edge => ({ ...edge, certain: false });

/** One edge for each symbol at the given end. */
function surestPer(end: "source" | "target", edges: Edge[]): Edge[] {
  const surest = new Map<string, Edge>();
  for (const edge of edges) {
    const known = surest.get(edge[end]);
    // One symbol may both call and read another.
    const lines = known?.certain && edge.certain && [...new Set([...known.lines, ...edge.lines])].sort((a, b) => a - b);
    if (lines || !known?.certain) surest.set(edge[end], lines ? { ...edge, lines } : edge);
  }
  return [...surest.values()];
}

/** A call to a method that `from` overrides counts as a possible one. */
export function callsTo(project: Project, graph: Graph, from: CodeSymbol, walk = new Walk(), counts = isCall): Call[] {
  const direct = [...walk.incoming(graph, from.id), ...instantiations(project, graph, from, walk)];
  const dispatched = overriddenBy(graph, from.id)
    .filter((id) => walk.isFirstTime(id))
    .flatMap((id) => walk.incoming(graph, id).map(asPossible));
  const edges = [...direct, ...dispatched].filter(counts);
  return surestPer("source", edges).flatMap(({ source, certain, lines }) => {
    const to = project.symbol(source);
    return to ? { from, to, certain, file: to.file, lines } : [];
  });
}

/** What `callers` lists: the calls of a function, and any use of a field, a type, a key or a file. */
const countsAsUse = (symbol: CodeSymbol) => (edge: Edge) =>
  isCallable(symbol) ? isCall(edge) : edge.relation !== "overrides";

export const usersOf: (...given: Parameters<typeof callsFrom>) => Call[] = (project, graph, from, walk) =>
  callsTo(project, graph, from, walk, countsAsUse(from));

/** The overrides of a called method count as possible targets. */
export function callsFrom(project: Project, graph: Graph, from: CodeSymbol, walk = new Walk()): Call[] {
  const open = graph
    .openCallsFrom(from.id)
    .filter(({ targets }) => walk.isFirstTime(targets))
    .flatMap(({ targets, lines }) => targets.map(({ id }) => possibleCall(from.id, id, lines)));
  const direct = inOrder([...graph.boundFrom(from.id).filter(isCall), ...open], "target");
  const dispatched = direct
    .filter(({ target }) => walk.isFirstTime(target))
    .flatMap((edge) => overridersOf(graph, edge.target).map((target) => ({ ...asPossible(edge), target })))
    .filter(({ target }) => target !== from.id);
  return surestPer("target", [...direct, ...dispatched]).flatMap(({ target, certain, lines }) => {
    const to = project.symbol(target);
    return to ? { from, to, certain, file: from.file, lines } : [];
  });
}

/** Follows certain calls. Possible ones are noted and not followed, and come last. */
export function walkCalls(
  start: CodeSymbol,
  step: Step,
  maxDepth: number,
  looksDeeper = true,
): { reached: Reached[]; goesDeeper: boolean } {
  const certain = new Map<string, Reached>();
  const possible = new Map<string, Reached>();
  const walk = new Walk();
  const isNew = (call: Call) => call.certain && !certain.has(call.to.id);
  let frontier = [start];
  for (let depth = 1; depth <= maxDepth && frontier.length > 0; depth++) {
    const calls = frontier.flatMap((symbol) => step(symbol, walk));
    frontier = [];
    for (const call of calls) {
      if (isNew(call) && call.to.id !== start.id) frontier.push(call.to);
      record(call.certain ? certain : possible, call, depth);
    }
  }
  const onlyPossible = [...possible.values()].filter(({ symbol }) => !certain.has(symbol.id));
  return {
    reached: [...inReadingOrder([...certain.values()]), ...inReadingOrder(onlyPossible)],
    goesDeeper: looksDeeper && frontier.some((symbol) => step(symbol, walk).some(isNew)),
  };
}

function record(reached: Map<string, Reached>, call: Call, depth: number): void {
  const earlier = reached.get(call.to.id);
  if (!earlier) reached.set(call.to.id, { symbol: call.to, depth, certain: call.certain, calls: [call] });
  else if (earlier.depth === depth) earlier.calls.push(call);
}

/** Nearest first, with tests after the rest, then by the place of the call. */
function inReadingOrder(reached: Reached[]): Reached[] {
  const keyed = reached.map((item) => {
    const { file, lines } = item.calls[0] as Call;
    return { item, test: Number(isTestPath(item.symbol.file)), file, line: lines[0] ?? 0 };
  });
  keyed.sort(
    (a, b) => a.item.depth - b.item.depth || a.test - b.test || compareText(a.file, b.file) || a.line - b.line,
  );
  return keyed.map(({ item }) => item);
}

export function shortestChain(from: CodeSymbol, to: CodeSymbol, step: Step, maxDepth: number): Call[] | undefined {
  const chains = new Map<string, Call[]>([[from.id, []]]);
  const walk = new Walk();
  for (const chain of chains.values()) {
    if (chain.length === maxDepth) break;
    for (const call of step(chain.at(-1)?.to ?? from, walk)) {
      if (call.to.id === to.id) return [...chain, call];
      if (!chains.has(call.to.id)) chains.set(call.to.id, [...chain, call]);
    }
  }
  return undefined;
}
