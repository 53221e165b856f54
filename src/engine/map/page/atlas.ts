import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { type PageData, toRows } from "./data.ts";
import { PageGraph } from "./page-graph.ts";
import { type Bond, fileOf, newPlace, type Place } from "./place.ts";

/** The page's data, as places to draw and as a project for the engine's queries to ask. */
export class Atlas {
  readonly data: PageData;
  /** Files and symbols, in the order of the data. */
  readonly places: Place[] = [];
  readonly files: Place[] = [];
  /** The certain uses between files. */
  readonly links: Bond[];
  readonly project: Project;
  readonly #byId = new Map<string, Place>();
  readonly #symbolsByFile = new Map<string, CodeSymbol[]>();
  #graph: Graph | undefined;

  constructor(data: PageData) {
    this.data = data;
    this.#readPlaces();
    this.links = this.#readLinks();
    // The queries that the page runs ask a project nothing else.
    this.project = {
      files: new Map(data.files.map((file) => [file.path, file])),
      symbol: (id: string) => this.place(id)?.symbol,
      symbolsIn: (path: string) => this.#symbolsByFile.get(path) ?? [],
    } as unknown as Project;
  }

  place(id: string): Place | undefined {
    return this.#byId.get(id);
  }

  /** Built for the first selection, so that a large map opens without it. */
  get graph(): Graph {
    this.#graph ??= new PageGraph(
      this.data,
      this.places.map(({ symbol }) => symbol as CodeSymbol),
    );
    return this.#graph;
  }

  #readPlaces(): void {
    for (const row of toRows(this.data.nodes)) {
      const { name, kind, line } = row;
      const parent = this.places[row.parent];
      const { path, role } = this.data.files[this.files.length - (parent ? 1 : 0)] as PageData["files"][number];
      const id = parent ? `${path}#${row.idInFile || row.owner + name}` : path;
      const [startLine, endLine] = [line - row.linesAbove, line + row.linesBelow];
      // The page holds no source code, so it knows no offset or signature.
      const symbol = { id, name, kind, file: path, parent: parent?.id, line, startLine, endLine } as CodeSymbol;
      const place = newPlace(id, row.owner + name, kind, row.isInlineTest ? "test" : role, symbol);
      place.parent = parent;
      // A method that stands apart from its type, as in Rust and Go, keeps the owner in its label.
      if (parent?.kind !== "file") place.label = name;
      this.places.push(place);
      this.#byId.set(id, place);
      if (parent) this.#symbolsByFile.get(path)?.push(symbol);
      else this.#symbolsByFile.set(path, []);
      if (!parent) this.files.push(place);
    }
  }

  #readLinks(): Bond[] {
    const { source: sources = [], target: targets = [], certain = [] } = this.data.edges;
    const byPair = new Map<Place, Map<Place, Bond>>(this.files.map((file) => [file, new Map()]));
    for (let position = 0; position < sources.length; position++) {
      const [user, used] = [this.places[sources[position] as number], this.places[targets[position] as number]];
      if (!user || !used || !certain[position]) continue;
      if (user.role === "code") used.users++;
      const [source, target] = [fileOf(user), fileOf(used)];
      // A test inside a source file makes no dependency of that file.
      if (source === target || user.role !== source.role) continue;
      const link = byPair.get(source)?.get(target);
      if (link) link.count++;
      else byPair.get(source)?.set(target, { source, target, count: 1 });
    }
    return [...byPair.values()].flatMap((links) => [...links.values()]);
  }
}
