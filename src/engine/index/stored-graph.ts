import { cached } from "../base/cached.ts";
import { compareText } from "../base/order.ts";
import { isAction } from "../frameworks/actions.ts";
import type { OpenCall } from "../languages/api/language.ts";
import { inOrder, possibleCall } from "../model/edges.ts";
import type { CodeSymbol, Edge, Site, SymbolKind } from "../model/graph.ts";
import type { Graph, OpenTargets, Project } from "../model/project.ts";
import type { EdgeView, StoredOpenCall } from "./store/edge-table.ts";
import type { Store } from "./store/store.ts";

const REACHED_KINDS: Record<OpenCall["reaches"], SymbolKind[]> = {
  methods: ["method"],
  callables: ["method", "function", "class"],
};

/** Whether an open call may reach this namesake in its link group. */
export const mayReach = (reaches: OpenCall["reaches"], symbol: CodeSymbol): boolean =>
  REACHED_KINDS[reaches].includes(symbol.kind) && !(reaches === "methods" && isAction(symbol));

/** The stored edges of a linked index, with each open call matched to the symbols that have its name. */
export class StoredGraph implements Graph {
  readonly #project: Project;
  readonly #store: Store;
  readonly #incoming = new Map<string, readonly Edge[]>();
  readonly #namesakes = new Map<string, CodeSymbol[]>();
  readonly #callsByName = new Map<string, StoredOpenCall[]>();
  readonly #callsByFile = new Map<number, Map<string, StoredOpenCall[]>>();

  constructor(project: Project, store: Store) {
    this.#project = project;
    this.#store = store;
  }

  boundTo = (id: string) => this.#stored("incoming", id);
  boundFrom = (id: string) => this.#stored("outgoing", id);
  overrides = (id: string) => this.#stored("overrides", id);

  incoming = (id: string): readonly Edge[] => {
    const known = this.#incoming.get(id);
    if (known) return known;
    const open = this.openCallsTo(id);
    if (open.length === 0) return this.boundTo(id);
    const edges = inOrder(
      [...this.boundTo(id), ...open.map(({ source, lines }) => possibleCall(source, id, lines))],
      "source",
    );
    this.#incoming.set(id, edges);
    return edges;
  };

  outgoing = (id: string): readonly Edge[] => {
    const open = this.openCallsFrom(id).flatMap(({ lines, targets }) =>
      targets.map((target) => possibleCall(id, target.id, lines)),
    );
    return open.length === 0 ? this.boundFrom(id) : inOrder([...this.boundFrom(id), ...open], "target");
  };

  openCallsFrom = (id: string): OpenTargets[] => {
    const file = this.#store.files.fileOf(id);
    if (!file) return [];
    const bySource = cached(this.#callsByFile, file.key, () =>
      Map.groupBy(this.#store.edges.openCalls(file.key), ({ source }) => source),
    );
    return (bySource.get(id) ?? [])
      .map((call) => ({ name: call.name, lines: call.lines, targets: this.#targetsOf(call) }))
      .sort((a, b) => compareText(a.name, b.name));
  };

  filesUsing = (path: string): readonly string[] => {
    const file = this.#store.files.fileOf(path);
    return file ? this.#store.edges.filesUsing(file) : [];
  };

  sitesOf = (id: string): Site[] => {
    const file = this.#store.files.fileOf(id);
    const open = this.openCallsTo(id).flatMap(({ source, file, places }) =>
      places.map((place): Site => ({ source, target: id, relation: "calls", certain: false, file, ...place })),
    );
    const compare = (a: Site, b: Site) =>
      compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.relation, b.relation);
    return [...(file ? this.#store.edges.sitesOf(file, id) : []), ...open]
      .sort((a, b) => compare(a, b) || Number(b.certain) - Number(a.certain))
      .filter((site, at, sites) => at === 0 || compare(site, sites[at - 1] as Site) !== 0);
  };

  #stored(view: EdgeView, id: string): readonly Edge[] {
    const file = this.#store.files.fileOf(id);
    return file ? this.#store.edges.at(view, file, id) : [];
  }

  openCallsTo(id: string): readonly StoredOpenCall[] {
    const symbol = this.#project.symbol(id);
    if (!symbol || !REACHED_KINDS.callables.includes(symbol.kind)) return [];
    const calls = this.#store.edges.openCalls(symbol.name);
    if (calls.length === 0) return calls;
    const key = `${symbol.kind} ${this.#store.files.layout.groupOf(symbol.file)} ${symbol.name}`;
    return cached(this.#callsByName, key, () => calls.filter((call) => this.#mayReach(call, symbol)));
  }

  #targetsOf(call: StoredOpenCall): CodeSymbol[] {
    const key = `${call.reaches} ${this.#store.files.layout.groupOf(call.file)} ${call.name}`;
    return cached(this.#namesakes, key, () =>
      this.#project.symbolsNamed(call.name).filter((symbol) => this.#mayReach(call, symbol)),
    );
  }

  #mayReach({ reaches, file }: StoredOpenCall, symbol: CodeSymbol): boolean {
    const { layout } = this.#store.files;
    return mayReach(reaches, symbol) && layout.groupOf(file) === layout.groupOf(symbol.file);
  }
}
