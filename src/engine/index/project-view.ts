import { digest } from "../base/digest.ts";
import { compareText } from "../base/order.ts";
import { Refusal } from "../base/refusal.ts";
import type { Lookups } from "../languages/api/lookups.ts";
import type { CodeSymbol, Problem } from "../model/graph.ts";
import type { Graph, IndexState, Project, SkippedFile } from "../model/project.ts";
import type { Watch } from "../model/protocol.ts";
import { type FileSyntax, NO_SYNTAX } from "../model/syntax.ts";
import { FileLinker } from "./link/file-linker.ts";
import { linkChanges } from "./link/link-changes.ts";
import { RecordedLookups } from "./link/lookups.ts";
import { planLinks } from "./link/plan-links.ts";
import { type Sources, snapshotOf } from "./link/stored-snapshot.ts";
import { collectNames, joinNames, knownJoin } from "./names/join.ts";
import { joinedGraph } from "./names/joined-graph.ts";
import { fileNode, insidePath, problemOf, readInside, stampInside, symbolWithId, unreadable } from "./project-files.ts";
import { decode } from "./scan/read-file.ts";
import type { Listing } from "./scan/walk.ts";
import type { FileRecord } from "./store/file-table.ts";
import type { Store } from "./store/store.ts";
import { StoredGraph } from "./stored-graph.ts";
import { extract, workersFor } from "./update.ts";
import { withWorkers } from "./workers/pool.ts";

type Contents = ReadonlyMap<string, Uint8Array | undefined>;

export interface ViewParts {
  root: string;
  store: Store;
  listing: Listing;
  state: IndexState;
  watch: Watch;
  /** Stands in for these files on disk. */
  contents?: Contents;
}

/** A `Project` for the length of one transaction. */
export class ProjectView implements Project {
  readonly root: string;
  readonly state: IndexState;
  /** A file that was read no longer matches the index, so its text and its symbols may disagree. */
  isOutdated = false;
  linkingMs = 0;
  readonly #parts: ViewParts;
  readonly #store: Store;
  #graph: Promise<Graph> | undefined;
  #joined: Promise<Graph> | undefined;
  #affected: Promise<string[]> | undefined;
  #skipped: SkippedFile[] | undefined;

  constructor(parts: ViewParts) {
    this.root = parts.root;
    this.state = parts.state;
    this.#parts = parts;
    this.#store = parts.store;
  }

  get generation() {
    return this.#store.files.generation;
  }

  get files() {
    return this.#store.files.indexed;
  }

  get allPaths() {
    return this.#parts.listing.allPaths;
  }

  get absent() {
    return this.#parts.listing.absent;
  }

  get links() {
    return this.#parts.listing.links;
  }

  get linkedGraph(): Graph | undefined {
    const code = this.#store.isLinked ? new StoredGraph(this, this.#store) : undefined;
    const joined = knownJoin(this.#store);
    return code && joined ? joinedGraph(this, code, joined) : code;
  }

  get text() {
    return this.#store.text;
  }

  get skipped(): SkippedFile[] {
    const { files, links } = this.#store;
    const unlinked = () =>
      links.failures().flatMap(([key, reason]) => {
        const path = files.byKey.get(key)?.path;
        return path === undefined || files.pending.has(path) ? [] : { path, reason };
      });
    this.#skipped ??= [
      ...files.troubled.values().flatMap(problemOf),
      ...unlinked(),
      ...this.#parts.listing.unreadable,
    ].sort((a, b) => compareText(a.path, b.path));
    return this.#skipped;
  }

  symbol(id: string): CodeSymbol | undefined {
    const record = this.#store.files.fileOf(id);
    if (!record || record.path === id) return record && fileNode(record);
    const symbols = this.#symbolsOf(record);
    symbols.byId ??= new Map(symbols.list.map((symbol) => [symbol.id, symbol]));
    return symbols.byId.get(id) ?? symbolWithId(symbols.list, id);
  }

  symbolsIn(path: string): readonly CodeSymbol[] {
    const record = this.#store.files.records.get(path);
    return record?.language ? this.#symbolsOf(record).list : [];
  }

  syntaxOf(path: string): FileSyntax {
    const record = this.#store.files.records.get(path);
    return record?.language ? this.#store.extractions.syntax(record.extraction as number) : NO_SYNTAX;
  }

  symbolsNamed(name: string): CodeSymbol[] {
    const { files, extractions } = this.#store;
    return extractions
      .declaring(name)
      .flatMap((extraction) => {
        const record = files.byExtraction.get(extraction);
        return record ? this.#symbolsOf(record).list.filter((symbol) => symbol.name === name) : [];
      })
      .sort((a, b) => compareText(a.id, b.id));
  }

  symbolNames(): string[] {
    return this.#store.extractions.symbolNames();
  }

  read(path: string): string {
    const { contents } = this.#parts;
    if (contents?.has(path)) {
      const content = contents.get(path);
      if (content) return decode(content);
      throw unreadable(this.root, path, "it is not in this version");
    }
    const unchanged = this.#asIndexed(path);
    if (unchanged) return decode(unchanged);
    const inside = insidePath(this.root, path);
    const indexedHash = this.#store.files.records.get(inside)?.hash;
    try {
      const content = readInside(this.root, inside);
      if (indexedHash && indexedHash !== digest(content)) this.isOutdated = true;
      return decode(content);
    } catch (error) {
      if (indexedHash) this.isOutdated = true;
      throw error;
    }
  }

  stampOf(path: string): string {
    return this.#parts.contents?.has(path) ? "" : stampInside(this.root, path);
  }

  hashOf(path: string): string {
    return this.#store.files.records.get(path)?.hash ?? "";
  }

  get replaced(): string[] {
    return [...(this.#parts.contents?.keys() ?? [])];
  }

  graph(part?: "code" | "names"): Promise<Graph> {
    const startedAt = performance.now();
    return this.#graphOf(part).finally(() => {
      this.linkingMs += performance.now() - startedAt;
    });
  }

  #graphOf(part?: "code" | "names"): Promise<Graph> {
    const { store, watch, contents } = this.#parts;
    const link = () => linkChanges(store, this.#sources(contents !== undefined), watch);
    // Linking forgets which files were due.
    this.#graph ??= (contents ? this.affected().then(link) : link()).then((count) => {
      this.state.linked += count;
      this.#skipped = undefined;
      return new StoredGraph(this, store);
    });
    if (part === "code") return this.#graph;
    if (part === "names" && !this.#joined)
      return this.#graph.then(async (code) => joinedGraph(this, code, await collectNames(this, store, code)));
    this.#joined ??= this.#graph.then(async (code) => joinedGraph(this, code, await joinNames(this, store, code)));
    return this.#joined;
  }

  affected(): Promise<string[]> {
    const store = this.#store;
    this.#affected ??= planLinks(store, this.#sources(true)).then(() =>
      [...store.links.due].flatMap((key) => store.files.byKey.get(key)?.path ?? []),
    );
    return this.#affected;
  }

  /** Links the suspects again: a build or a clean-up adds and removes ignored files, which no scan sees. */
  async brokenImports(paths: readonly string[]): Promise<Map<string, Problem[]>> {
    await this.graph("code");
    const { files, links } = this.#store;
    const suspects = paths.filter((path) => links.mayHaveBrokenImports(files.records.get(path)?.key ?? 0));
    const linker = new FileLinker(this.#sources(true));
    const found = new Map<string, Problem[]>();
    for (const path of [...Map.groupBy(suspects, (suspect) => files.layout.groupOf(suspect)).values()].flat()) {
      const { brokenImports } = await linker.link(path);
      if (brokenImports.length > 0) found.set(path, brokenImports);
    }
    return found;
  }

  async asIf<Result>(contents: Contents, work: (other: Project) => Result | Promise<Result>): Promise<Result> {
    const { store, listing, state, watch } = this.#parts;
    await this.graph("code");
    if (!store.connection.isWriting) {
      store.connection.commit();
      await store.connection.beginWriting();
      this.isOutdated ||= store.isBehind;
      if (store.isBehind)
        throw new Refusal("unavailable", "index_changed", "Another process changed the index. Call the tool again.");
    }
    const given = [...contents].flatMap(([path, content]) =>
      content && listing.admits(path) ? { path, content, bytes: content.length } : [],
    );
    const records: FileRecord[] = [];
    await withWorkers(workersFor(given), 2, async (worker) => {
      for (let next = given.pop(); next; next = given.pop()) {
        watch.signal.throwIfAborted();
        const { content, ...file } = next;
        records.push((await extract(store, { ...file, stamp: "", hash: digest(content) }, content, worker)).record);
      }
    });

    const other = new ProjectView({ ...this.#parts, contents, state: { ...state } });
    return store
      .tentatively(async () => {
        for (const [path, content] of contents) if (!content) store.files.remove(path);
        for (const record of records) store.files.put(record);
        return work(other);
      })
      .finally(() => {
        this.isOutdated ||= other.isOutdated;
      });
  }

  lookupsOf(group: string): Lookups {
    return new RecordedLookups(snapshotOf(this.#sources(true)), group);
  }

  /** Content that the index holds already is the project's, so no link on its way needs to be resolved. */
  #asIndexed(path: string): Uint8Array | undefined {
    const hash = this.hashOf(path);
    try {
      const content = hash ? readInside(this.root, path) : undefined;
      return content && digest(content) === hash ? content : undefined;
    } catch {
      return undefined;
    }
  }

  #symbolsOf({ extraction, path }: FileRecord) {
    return this.#store.extractions.symbols(extraction as number, path);
  }

  #sources(readsThroughView: boolean): Sources {
    const { files, extractions } = this.#store;
    const read = (path: string) => {
      try {
        return this.read(path);
      } catch (error) {
        if (error instanceof Refusal) return undefined;
        throw error;
      }
    };
    return { root: this.root, files, extractions, read: readsThroughView ? read : undefined };
  }
}
