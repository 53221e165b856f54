import { inOrder, possibleCall } from "../../model/edges.ts";
import type { CodeSymbol, Edge, Relation } from "../../model/graph.ts";
import type { Graph, OpenTargets } from "../../model/project.ts";
import { type OpenCallRow, type PageData, RELATIONS, toRows } from "./data.ts";

type Positions = Map<number, number[]>;

/** For each value of a column, the rows that have it. */
const indexOf = (column: number[] = []): Positions => Map.groupBy(column.keys(), (row) => column[row] as number);

/** The graph over the page's data. An open call becomes edges only for the symbol that is asked about. */
export class PageGraph implements Graph {
  readonly #data: PageData;
  readonly #symbols: CodeSymbol[];
  readonly #positions: Map<string, number>;
  readonly #rows: Record<"source" | "target", Positions>;
  readonly #openBySource: Map<number, OpenCallRow[]>;
  readonly #openByNamesakes: Map<number, OpenCallRow[]>;
  /** For a node, the sets of namesakes that hold it. */
  readonly #sets: Positions = new Map();

  constructor(data: PageData, symbols: CodeSymbol[]) {
    this.#data = data;
    this.#symbols = symbols;
    this.#positions = new Map(symbols.map(({ id }, position) => [id, position]));
    this.#rows = { source: indexOf(data.edges.source), target: indexOf(data.edges.target) };
    const openCalls = toRows(data.openCalls);
    this.#openBySource = Map.groupBy(openCalls, (call) => call.source);
    this.#openByNamesakes = Map.groupBy(openCalls, (call) => call.namesakes);
    for (const [set, nodes] of data.namesakes.entries()) {
      for (const node of nodes) this.#sets.set(node, [...(this.#sets.get(node) ?? []), set]);
    }
  }

  boundFrom = (id: string) => inOrder(this.#bound("source", id), "target");
  boundTo = (id: string) => inOrder(this.#bound("target", id), "source");
  overrides = (id: string) => this.boundFrom(id).filter(({ relation }) => relation === "overrides");

  incoming = (id: string): Edge[] => {
    const open = (this.#sets.get(this.#at(id)) ?? [])
      .flatMap((set) => this.#openByNamesakes.get(set) ?? [])
      .map(({ source, lines }) => possibleCall(this.#symbol(source).id, id, lines));
    return inOrder([...this.#bound("target", id), ...open], "source");
  };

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

  sitesOf(): never {
    throw new Error("The page holds the lines of uses, and not their columns.");
  }

  #at = (id: string) => this.#positions.get(id) ?? -1;
  #symbol = (position: number | undefined) => this.#symbols[position as number] as CodeSymbol;

  #bound(end: "source" | "target", id: string): Edge[] {
    const { source = [], target = [], relation = [], certain = [], lines = [] } = this.#data.edges;
    return (this.#rows[end].get(this.#at(id)) ?? []).map((row) => ({
      source: this.#symbol(source[row]).id,
      target: this.#symbol(target[row]).id,
      relation: RELATIONS[relation[row] as number] as Relation,
      certain: certain[row] === 1,
      lines: lines[row] ?? [],
    }));
  }
}
