import { compareText } from "../base/order.ts";
import type { Edge, Relation } from "../model/graph.ts";
import { pack, unpack } from "./packing.ts";

type End = "source" | "target";

/** Source and target leave out their file's path, which the row holds once. */
type StoredEdge = [source: string, target: string, relation: Relation, certain: boolean, lines: number[]];
type EdgeRow = [from: string, to: string, edges: StoredEdge[]];

export function packEdges(from: string, to: string, edges: Edge[]): Uint8Array {
  const stored = edges.map(({ source, target, relation, certain, lines }): StoredEdge => {
    return [source.slice(from.length), target.slice(to.length), relation, certain, lines];
  });
  return pack([from, to, stored] satisfies EdgeRow);
}

/** The stored edges that have one end in a file. Those of a symbol are built and sorted when first asked for. */
export class FileEdges {
  readonly #path: string;
  readonly #otherEnd: End;
  readonly #stored = new Map<string, [EdgeRow, StoredEdge][]>();
  readonly #built = new Map<string, Edge[]>();

  constructor(path: string, end: End, sealedRows: unknown[]) {
    this.#path = path;
    this.#otherEnd = end === "source" ? "target" : "source";
    for (const row of sealedRows.map(unpack<EdgeRow>)) {
      for (const edge of row[2]) {
        const name = edge[end === "source" ? 0 : 1];
        const known = this.#stored.get(name);
        if (known) known.push([row, edge]);
        else this.#stored.set(name, [[row, edge]]);
      }
    }
  }

  /** The symbols at this end. */
  get ids(): string[] {
    return [...this.#stored.keys(), ...this.#built.keys()].map((name) => this.#path + name);
  }

  at(id: string): Edge[] {
    const name = id.slice(this.#path.length);
    const stored = this.#stored.get(name);
    if (stored) {
      const other = this.#otherEnd;
      const edges = stored.map(([[from, to], [source, target, relation, certain, lines]]) => {
        return { source: from + source, target: to + target, relation, certain, lines };
      });
      edges.sort((a, b) => compareText(a[other], b[other]) || compareText(a.relation, b.relation));
      this.#built.set(name, edges);
      this.#stored.delete(name);
    }
    return this.#built.get(name) ?? [];
  }
}
