/** The edges at a symbol, linked when they are asked for. */
import { cached } from "../../base/cached.ts";
import { compareText } from "../../base/order.ts";
import type { Link, OpenCall } from "../../languages/api/language.ts";
import { inOrder, possibleCall } from "../../model/edges.ts";
import { type CodeSymbol, type Edge, isMember } from "../../model/graph.ts";
import type { Graph, OpenTargets, Project } from "../../model/project.ts";
import { mayReach } from "../stored-graph.ts";
import type { DraftFiles } from "./draft-files.ts";
import type { Finder } from "./finder.ts";
import { PartialLinks } from "./partial-links.ts";
import { linkUsers } from "./users.ts";

interface Uses {
  bound: Edge[];
  open: { source: string; lines: number[] }[];
}

export class DraftGraph implements Graph {
  readonly #project: Project;
  readonly #files: DraftFiles;
  readonly #finder: Finder;
  readonly #links: PartialLinks;
  readonly #uses = new Map<string, Uses>();

  constructor(project: Project, files: DraftFiles, finder: Finder) {
    this.#project = project;
    this.#files = files;
    this.#finder = finder;
    this.#links = new PartialLinks(files, finder.snapshot(project.root));
  }

  boundTo = (id: string) => this.#usesOf(id).bound;
  openCallsTo = (id: string) => this.#usesOf(id).open;
  outgoing = () => this.#files.giveUp();
  filesUsing = () => this.#files.giveUp();
  sitesOf = () => this.#files.giveUp();

  incoming = (id: string): Edge[] => {
    const { bound, open } = this.#usesOf(id);
    return inOrder([...bound, ...open.map(({ source, lines }) => possibleCall(source, id, lines))], "source");
  };

  boundFrom = (id: string): Edge[] => {
    const { file } = this.#symbol(id);
    const { edges } = this.#links.link(file, id === file ? undefined : { sources: [id] });
    const own = edges.filter(({ source }) => source === id);
    return inOrder(this.#edgesOf(file, own), "target");
  };

  overrides = (id: string): Edge[] => {
    const { file, line } = this.#symbol(id);
    const { edges } = this.#links.link(file, { lines: [line] });
    const own = edges.filter(({ source, relation }) => source === id && relation === "overrides");
    return inOrder(this.#edgesOf(file, own), "target");
  };

  overriders = (id: string): Edge[] => {
    const symbol = this.#symbol(id);
    const namesakes = isMember(symbol) ? this.#namesakes(symbol.name, symbol.file) : [];
    return namesakes.flatMap((other) => this.overrides(other.id).filter(({ target }) => target === id));
  };

  openCallsFrom = (id: string): OpenTargets[] => {
    const { file } = this.#symbol(id);
    const { openCalls = [] } = this.#links.link(file, { sources: [id] });
    const own = openCalls.filter(({ source }) => source === id);
    return this.#merged(file, own, ({ name, reaches }) => `${reaches} ${name}`)
      .map(({ name, reaches, lines }) => ({
        name,
        lines,
        targets: this.#namesakes(name, file).filter((symbol) => mayReach(reaches, symbol)),
      }))
      .sort((a, b) => compareText(a.name, b.name));
  };

  #symbol(id: string): CodeSymbol {
    return this.#project.symbol(id) ?? this.#files.giveUp();
  }

  #namesakes(name: string, near: string): CodeSymbol[] {
    return this.#finder.symbolsNamed(name, this.#files.layout.groupOf(near));
  }

  #usesOf(id: string): Uses {
    return cached(this.#uses, id, () => {
      const symbol = this.#symbol(id);
      const users = [...linkUsers(this.#files, this.#links, symbol)];
      const reaches = (call: OpenCall) => call.name === symbol.name && mayReach(call.reaches, symbol);
      const bound = users.flatMap(([path, { edges }]) =>
        this.#edgesOf(
          path,
          edges.filter(({ target }) => target === id),
        ),
      );
      const open = users.flatMap(([path, { openCalls = [] }]) =>
        this.#merged(path, openCalls.filter(reaches), ({ source }) => source),
      );
      return { bound: inOrder(bound, "source"), open };
    });
  }

  #edgesOf(path: string, links: Link[]): Edge[] {
    return this.#merged(path, links, ({ source, target, relation, certain }) =>
      [source, target, relation, certain].join("\0"),
    )
      .filter(({ target }) => this.#project.symbol(target))
      .map(({ source, target, relation, certain, lines }) => ({ source, target, relation, certain, lines }));
  }

  /** One for each key, with the lines of all. */
  #merged<Each extends { offsets?: number[] }>(path: string, all: Each[], keyOf: (each: Each) => string) {
    const map = this.#links.linesOf(path);
    return [...Map.groupBy(all, keyOf).values()].flatMap((repeats) => {
      const lines = new Set(repeats.flatMap(({ offsets = [] }) => offsets.map((offset) => map.lineAt(offset))));
      return lines.size > 0 ? { ...(repeats[0] as Each), lines: [...lines].sort((a, b) => a - b) } : [];
    });
  }
}
