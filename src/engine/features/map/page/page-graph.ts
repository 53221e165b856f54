import { inOrder, possibleCall } from "../../../model/edges.ts";
import type { CodeSymbol, Edge, Relation } from "../../../model/graph.ts";
import type { Graph, OpenTargets } from "../../../model/project.ts";
import { type OpenCallRow, type PageData, RELATIONS, toRows } from "./data.ts";

export interface Nodes {
  positionOf(id: string): number;
  symbolAt(position: number): CodeSymbol;
}

/** Finds the rows that have a node in `column`. Each row points to the one before with the same node, which is quick to build. */
function rowFinder(column: number[], nodeCount: number): (node: number) => number[] {
  const last = new Int32Array(nodeCount).fill(-1);
  const previous = new Int32Array(column.length);
  column.forEach((node, row) => {
    previous[row] = last[node] as number;
    last[node] = row;
  });
  return (node) => {
    const rows: number[] = [];
    for (let row = last[node] ?? -1; row >= 0; row = previous[row] as number) rows.push(row);
    return rows;
  };
}

/** The graph over the page's data. An open call becomes edges only for the symbol that is asked about. */
export class PageGraph implements Graph {
  readonly #data: PageData;
  readonly #nodes: Nodes;
  readonly #lines: string[];
  readonly #rows: Record<"source" | "target", (node: number) => number[]>;
  readonly #openBySource: Map<number, OpenCallRow[]>;
  readonly #openByNamesakes: Map<number, OpenCallRow[]>;
  /** For a node, the sets of namesakes that hold it. */
  readonly #sets = new Map<number, number[]>();

  constructor(data: PageData, nodes: Nodes) {
    this.#data = data;
    this.#nodes = nodes;
    this.#lines = data.edgeLines.split(";");
    const { source = [], target = [] } = data.edges;
    const nodeCount = data.nodes.name?.length ?? 0;
    this.#rows = { source: rowFinder(source, nodeCount), target: rowFinder(target, nodeCount) };
    const openCalls = toRows(data.openCalls);
    this.#openBySource = Map.groupBy(openCalls, (call) => call.source);
    this.#openByNamesakes = Map.groupBy(openCalls, (call) => call.namesakes);
    for (const [set, members] of data.namesakes.entries()) {
      for (const node of members) this.#sets.set(node, [...(this.#sets.get(node) ?? []), set]);
    }
  }

  boundFrom = (id: string) => inOrder(this.#bound("source", id), "target");
  boundTo = (id: string) => inOrder(this.#bound("target", id), "source");
  overrides = (id: string) => this.boundFrom(id).filter(({ relation }) => relation === "overrides");

  incoming = (id: string): Edge[] => {
    const open = this.openCallsTo(id).map(({ source, lines }) => possibleCall(source, id, lines));
    return inOrder([...this.#bound("target", id), ...open], "source");
  };

  openCallsTo = (id: string) =>
    (this.#sets.get(this.#at(id)) ?? [])
      .flatMap((set) => this.#openByNamesakes.get(set) ?? [])
      .map(({ source, lines }) => ({ source: this.#symbol(source).id, lines }));

  outgoing = (id: string): Edge[] => {
    const open = this.openCallsFrom(id).flatMap(({ targets, lines }) =>
      targets.map((target) => possibleCall(id, target.id, lines)),
    );
    return inOrder([...this.#bound("source", id), ...open], "target");
  };

  openCallsFrom = (id: string): OpenTargets[] =>
    (this.#openBySource.get(this.#at(id)) ?? []).map(({ namesakes, lines }) => {
      const targets = (this.#data.namesakes[namesakes] ?? []).map((node) => this.#symbol(node));
      return { name: targets[0]?.name ?? "", lines, targets };
    });

  filesUsing(): never {
    throw new Error("The page chooses no tests.");
  }

  sitesOf(): never {
    throw new Error("The page holds the lines of uses, and not their columns.");
  }

  #at = (id: string) => this.#nodes.positionOf(id);
  #symbol = (position: number | undefined) => this.#nodes.symbolAt(position as number);

  #bound(end: "source" | "target", id: string): Edge[] {
    const { source = [], target = [], relation = [], certain = [] } = this.#data.edges;
    return this.#rows[end](this.#at(id)).map((row) => ({
      source: this.#symbol(source[row]).id,
      target: this.#symbol(target[row]).id,
      relation: RELATIONS[relation[row] as number] as Relation,
      certain: certain[row] === 1,
      lines: this.#lines[row]?.match(/\d+/g)?.map(Number) ?? [],
    }));
  }
}
