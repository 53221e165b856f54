/** Links only the lines and the symbols that a question is about, since a few whole files would open most of a project. */
import { cached } from "../../base/cached.ts";
import { LineMap } from "../../base/line-map.ts";
import type { FileLinks, Linker, Selection } from "../../languages/api/language.ts";
import type { Lookups } from "../../languages/api/lookups.ts";
import { RecordedLookups, type Snapshot } from "../link/lookups.ts";
import type { DraftFiles } from "./draft-files.ts";

export interface Part {
  lines?: Iterable<number>;
  /** The ids of symbols, each without its members. */
  sources?: Iterable<string>;
}

interface Linked {
  lines: Set<number>;
  sources: Set<string>;
  isWhole?: boolean;
  links?: FileLinks;
}

export class PartialLinks {
  readonly #files: DraftFiles;
  readonly #snapshot: Snapshot;
  readonly #linkers = new Map<string, { lookups: Lookups; linker?: Linker }>();
  readonly #linked = new Map<string, Linked>();
  readonly #lines = new Map<string, LineMap>();

  constructor(files: DraftFiles, snapshot: Snapshot) {
    this.#files = files;
    this.#snapshot = snapshot;
  }

  linesOf(path: string): LineMap {
    return cached(this.#lines, path, () => new LineMap(this.#files.textOf(path)));
  }

  lookupsFor(path: string): Lookups {
    return this.#linkerFor(path).lookups;
  }

  /** The links of `part`, or of the whole file, with those of the parts that were asked for before. */
  link(path: string, part?: Part): FileLinks {
    const linked = cached(this.#linked, path, (): Linked => ({ lines: new Set(), sources: new Set() }));
    const { lines, sources } = linked;
    const before = lines.size + sources.size;
    for (const line of part?.lines ?? []) lines.add(line);
    for (const source of part?.sources ?? []) sources.add(source);
    if (linked.links && (linked.isWhole || (part && lines.size + sources.size === before))) return linked.links;

    const map = this.linesOf(path);
    const only: Selection = {
      hasUse: (source, offset) => sources.has(source) || lines.has(map.lineAt(offset)),
      hasDeclaration: ({ id, line }) => sources.has(id) || lines.has(line),
    };
    linked.isWhole = !part;
    linked.links = this.#linkerFor(path).linker?.link(path, part && only) ?? { edges: [], brokenImports: [] };
    return linked.links;
  }

  #linkerFor(path: string) {
    const group = this.#files.layout.groupOf(path) as string;
    return cached(this.#linkers, group, () => {
      const lookups = new RecordedLookups(this.#snapshot, group);
      return { lookups, linker: this.#files.linkerOf(path).createLinker?.(lookups) };
    });
  }
}
