import { languageNamed } from "../../languages/registry.ts";
import type { CodeSymbol, Edge, Relation } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { Walk } from "./walk.ts";

/** An edge, or the step from a closure to the code that makes it. */
export type Use = Omit<Edge, "relation"> & { relation: Relation | "contains" };

export interface Dependent {
  symbol: CodeSymbol;
  depth: number;
  /** The edge by which it was first reached. */
  edge: Use;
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
  closure(id, (from) =>
    (graph.overriders ?? graph.boundTo)(from).flatMap((edge) => (edge.relation === "overrides" ? edge.source : [])),
  );

function closure(start: string, next: (id: string) => string[]): string[] {
  const reached = new Set([start]);
  for (const id of reached) for (const other of next(id)) reached.add(other);
  return [...reached].slice(1);
}

export function isConstructor(project: Project, { kind, name, file }: CodeSymbol): boolean {
  const language = kind === "method" ? project.files.get(file)?.language : undefined;
  return language !== undefined && languageNamed(language).constructorNames?.includes(name) === true;
}

/** The calls that run a constructor although they name its class. */
export function instantiations(project: Project, graph: Graph, symbol: CodeSymbol, walk: Walk): Edge[] {
  if (!symbol.parent || !isConstructor(project, symbol)) return [];
  return walk.incoming(graph, symbol.parent).filter((edge) => edge.relation === "calls");
}

/** What may behave differently once `changed` do, through certain edges. `known` are direct ones that have no edge. */
export function dependentsOf(
  project: Project,
  graph: Graph,
  changed: readonly CodeSymbol[],
  maxDepth: number,
  known: readonly Dependent[] = [],
): Dependents {
  const seen = new Set(changed.map((symbol) => symbol.id));
  const followsImports = changed.some((symbol) => symbol.kind === "file");
  const found: Dependent[] = [];
  const doubtful = new Set<string>();
  const walk = new Walk();

  /** Importers of a file do not depend on each symbol it uses, and an override not on the body that it replaces. */
  const spreads = ({ relation }: Use, depth: number): boolean =>
    relation === "imports" ? followsImports : relation !== "overrides" || depth === 1;

  let frontier = changed;
  for (let depth = 1; depth <= maxDepth && (depth === 1 || frontier.length > 0); depth++) {
    const first = found.length;
    for (const dependent of depth === 1 ? known : []) {
      if (!seen.has(dependent.symbol.id)) found.push(dependent);
      seen.add(dependent.symbol.id);
    }
    for (const target of frontier) {
      for (const edge of usesOf(project, graph, target, walk)) {
        if (seen.has(edge.source) || !spreads(edge, depth)) continue;
        const symbol = edge.certain ? project.symbol(edge.source) : undefined;
        if (symbol) found.push({ symbol, depth, edge });
        (symbol ? seen : doubtful).add(edge.source);
      }
    }
    frontier = found.slice(first).map(({ symbol }) => symbol);
  }
  const isNew = (edge: Use) => edge.certain && !seen.has(edge.source) && spreads(edge, maxDepth + 1);
  const goesDeeper = frontier.some((symbol) => usesOf(project, graph, symbol, walk).some(isNew));
  return { found, possible: [...doubtful].filter((id) => !seen.has(id)), goesDeeper };
}

/** What runs or reads `symbol`: by name, through a method that it overrides, or by handing it out as a closure. */
export function usesOf(project: Project, graph: Graph, symbol: CodeSymbol, walk = new Walk()): readonly Use[] {
  const direct = walk.incoming(graph, symbol.id);
  if (symbol.kind === "file") return direct;
  // Code that reads `config("mail")` depends on each key inside it.
  const around = symbol.kind === "key" ? project.symbol(symbol.parent ?? "") : undefined;
  if (around?.kind === "key") return [...direct, ...usesOf(project, graph, around, walk)];
  const isMember = symbol.kind === "method" || symbol.kind === "field";
  const bases = isMember ? overriddenBy(graph, symbol.id) : [];
  const isUse = (edge: Edge) => edge.relation !== "overrides";
  const dispatched = bases.flatMap((id) => (walk.isFirstTime(id) ? walk.incoming(graph, id).filter(isUse) : []));
  const named = [...direct, ...dispatched, ...instantiations(project, graph, symbol, walk)];
  const isUsedByName = () =>
    named.some(({ certain }) => certain) ||
    bases.some((id) => graph.boundTo(id).some((edge) => edge.certain && isUse(edge)));
  const maker = makerOf(project, symbol, isUsedByName);
  if (!maker) return named;
  return [...named, { source: maker.id, target: symbol.id, relation: "contains", certain: true, lines: [symbol.line] }];
}

/**
 * Code inside a function runs wherever that function sends it, as in `return function check() {}`. So does the method
 * of an object that nothing calls by name, as in `const plugin = { setup() {} }`.
 */
function makerOf(project: Project, symbol: CodeSymbol, isUsedByName: () => boolean): CodeSymbol | undefined {
  const parentOf = ({ parent, file }: CodeSymbol) => (parent && parent !== file ? project.symbol(parent) : undefined);
  const parent = parentOf(symbol);
  for (let outer = parent; outer; outer = parentOf(outer)) {
    if (outer.kind === "function" || outer.kind === "method") return outer;
  }
  return (parent?.kind === "variable" || parent?.kind === "field") && !isUsedByName() ? parent : undefined;
}
