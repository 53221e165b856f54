/**
 * Namesakes share their open calls, and overrides the callers of their base. A walk that took those again at each
 * symbol would grow with the square of their number, so it takes each shared list once.
 */
import type { Edge } from "../../model/graph.ts";
import type { Graph } from "../../model/project.ts";

export class Walk {
  readonly #taken = new Set<unknown>();

  isFirstTime(shared: unknown): boolean {
    if (this.#taken.has(shared)) return false;
    this.#taken.add(shared);
    return true;
  }

  incoming(graph: Graph, id: string): readonly Edge[] {
    return this.isFirstTime(graph.openCallsTo(id)) ? graph.incoming(id) : graph.boundTo(id);
  }
}
