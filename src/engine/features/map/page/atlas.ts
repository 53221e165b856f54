import type { CodeSymbol } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import type { PageData } from "./data.ts";
import { allFolders } from "./groups.ts";
import { Links } from "./links.ts";
import { PageGraph } from "./page-graph.ts";
import { type Bond, fileOf, newPlace, type Place } from "./place.ts";

/** Where a file and its symbols stand among the places. */
interface Extent {
  start: number;
  end: number;
  positions?: Map<string, number>;
}

/** The page's data, as places to draw and as a project for the engine's queries to ask. */
export class Atlas {
  readonly data: PageData;
  /** Files and symbols, in the order of the data. */
  readonly places: Place[] = [];
  readonly files: Place[] = [];
  /** The certain uses between files. */
  readonly links: Bond[];
  readonly project: Project;
  readonly #extents = new Map<string, Extent>();
  #graph: Graph | undefined;
  #named: Links | undefined;
  #folders: Place[] | undefined;

  constructor(data: PageData) {
    this.data = data;
    this.#readPlaces();
    this.links = this.#readLinks();
    // The queries that the page runs ask a project nothing else.
    this.project = {
      files: new Map(data.files.map((file) => [file.path, file])),
      symbol: (id: string) => this.place(id)?.symbol,
      symbolsIn: (path: string) => this.#symbolsIn(path),
    } as unknown as Project;
  }

  place(id: string): Place | undefined {
    return this.places[this.positionOf(id)];
  }

  /** -1 for an id that is not on the map. A file's symbols are indexed when the first of them is asked for. */
  positionOf(id: string): number {
    const file = this.#extents.get(id);
    if (file) return file.start;
    // A path may hold a `#` too.
    for (let cut = id.indexOf("#"); cut >= 0; cut = id.indexOf("#", cut + 1)) {
      const extent = this.#extents.get(id.slice(0, cut));
      if (!extent) continue;
      const { start, end } = extent;
      extent.positions ??= new Map(this.places.slice(start, end).map((place, offset) => [place.id, start + offset]));
      const position = extent.positions.get(id);
      if (position !== undefined) return position;
    }
    return -1;
  }

  /** Built for the first selection, so that a large map opens without it. */
  get graph(): Graph {
    this.#graph ??= new PageGraph(this.data, {
      positionOf: (id) => this.positionOf(id),
      symbolAt: (position) => this.places[position]?.symbol as CodeSymbol,
    });
    return this.#graph;
  }

  get named(): Links {
    this.#named ??= new Links(this);
    return this.#named;
  }

  get folders(): Place[] {
    this.#folders ??= allFolders(this);
    return this.#folders;
  }

  #symbolsIn(path: string): CodeSymbol[] {
    const { start = 0, end = 0 } = this.#extents.get(path) ?? {};
    return this.places.slice(start + 1, end).map(({ symbol }) => symbol as CodeSymbol);
  }

  #readPlaces(): void {
    const { name: names = [], owner = [], idInFile = [], kind = [], parent: parents = [], ...rest } = this.data.nodes;
    const { line: lines = [], linesAbove = [], linesBelow = [], isInlineTest = [] } = rest;
    let extent: Extent = { start: 0, end: 0 };
    names.forEach((name, at) => {
      const parent = parents[at] === -1 ? undefined : this.places[parents[at] as number];
      const { path, role } = this.data.files[this.files.length - (parent ? 1 : 0)] as PageData["files"][number];
      const [qualified, line] = [owner[at] + name, lines[at] as number];
      const id = parent ? `${path}#${idInFile[at] || qualified}` : path;
      const startLine = line - (linesAbove[at] as number);
      const endLine = line + (linesBelow[at] as number);
      // The page holds no source code, so it knows no offset or signature.
      const symbol = {
        id,
        name,
        kind: kind[at],
        file: path,
        parent: parent?.id,
        line,
        startLine,
        endLine,
      } as CodeSymbol;
      const place = newPlace(id, qualified, symbol.kind, isInlineTest[at] ? "test" : role, symbol);
      place.parent = parent;
      // A method that stands apart from its type, as in Rust and Go, keeps the owner in its label.
      if (parent?.kind !== "file") place.label = name;
      if (!parent) {
        extent = { start: at, end: at };
        this.#extents.set(path, extent);
        this.files.push(place);
      }
      extent.end = this.places.push(place);
    });
  }

  #readLinks(): Bond[] {
    const { source: sources = [], target: targets = [], certain = [] } = this.data.edges;
    const links: Bond[] = [];
    // The edges of one file stand together, so only its links need looking up.
    const current = { file: undefined as Place | undefined, links: new Map<Place, Bond>() };
    sources.forEach((from, at) => {
      const user = this.places[from] as Place;
      const used = this.places[targets[at] as number] as Place;
      if (!certain[at]) return;
      if (user.role === "code") used.users++;
      const source = fileOf(user);
      const target = fileOf(used);
      // A test inside a source file makes no dependency of that file.
      if (source === target || user.role !== source.role) return;
      if (source !== current.file) Object.assign(current, { file: source, links: new Map() });
      const link = current.links.get(target) ?? { source, target, count: 0 };
      if (link.count++ > 0) return;
      current.links.set(target, link);
      links.push(link);
    });
    return links;
  }
}
