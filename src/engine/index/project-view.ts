import { join } from "node:path";
import { pathInside } from "../../workspace/paths.ts";
import { digest } from "../base/digest.ts";
import { messageOf } from "../base/message-of.ts";
import { compareText } from "../base/order.ts";
import { Refusal } from "../base/refusal.ts";
import type { RenamePlan } from "../languages/language.ts";
import { loadLanguage } from "../languages/loaded.ts";
import { groupOf, languageNamed, languageOf } from "../languages/registry.ts";
import { linkChanges } from "../link/link-changes.ts";
import { lookupsOf } from "../link/link-project.ts";
import { openLinker } from "../link/open-linker.ts";
import type { CodeSymbol, Problem } from "../model/graph.ts";
import type { Graph, IndexState, Project, SkippedFile } from "../model/project.ts";
import type { Progress } from "../model/protocol.ts";
import { decode, readRegularFile } from "../scan/read-file.ts";
import type { Scan } from "../scan/scan.ts";
import type { FileRecord } from "../store/file-table.ts";
import type { EdgeView } from "../store/link-table.ts";
import type { Store } from "../store/store.ts";

/** A `Project` for the length of one transaction. */
export class ProjectView implements Project {
  readonly root: string;
  readonly state: IndexState;
  /** A file that was read no longer matches the index, so its text and its symbols may disagree. */
  isOutdated = false;
  readonly #store: Store;
  readonly #scan: Scan;
  readonly #onProgress: (progress: Progress) => void;
  #graph: Promise<Graph> | undefined;

  constructor(root: string, store: Store, scan: Scan, state: IndexState, onProgress: (progress: Progress) => void) {
    this.root = root;
    this.state = state;
    this.#store = store;
    this.#scan = scan;
    this.#onProgress = onProgress;
  }

  get generation() {
    return this.#store.files.inventory.generation;
  }

  get files() {
    return this.#store.files.inventory.indexed;
  }

  get allPaths() {
    return this.#scan.allPaths;
  }

  get text() {
    return this.#store.files.text;
  }

  get skipped(): SkippedFile[] {
    const { files, links } = this.#store;
    const unlinked = links.failures().filter(({ path, hash }) => files.records.get(path)?.hash === hash);
    return [...files.inventory.records.flatMap(problemOf), ...unlinked, ...this.#scan.unreadable]
      .map(({ path, reason }) => ({ path, reason }))
      .sort((a, b) => compareText(a.path, b.path));
  }

  symbol(id: string) {
    return this.#store.files.symbol(id);
  }

  symbolsIn(path: string) {
    return this.#store.files.symbolsIn(path);
  }

  symbolsNamed(name: string) {
    return this.#store.files.symbolsNamed(name);
  }

  read(path: string): string {
    const inside = pathInside(this.root, path);
    if (inside === undefined) {
      const message = `${path} is outside the project. Give a path under ${this.root}.`;
      throw new Refusal("not_found_or_not_authorized", "path_outside_project", message);
    }
    const indexedHash = this.#store.files.records.get(inside)?.hash;
    try {
      const content = readRegularFile(join(this.root, inside));
      if (indexedHash && indexedHash !== digest(content)) this.isOutdated = true;
      return decode(content);
    } catch (error) {
      if (indexedHash) this.isOutdated = true;
      const message = `${path} could not be read (${messageOf(error)}). Give the path of a file, relative to ${this.root}.`;
      throw new Refusal("not_found_or_not_authorized", "file_not_found", message);
    }
  }

  graph(): Promise<Graph> {
    this.#graph ??= linkChanges(this, this.#store, this.#onProgress).then(() => graphOf(this.#store));
    return this.#graph;
  }

  /** Links the suspects again: a build or a clean-up adds and removes ignored files, which no scan sees. */
  async brokenImports(paths: readonly string[]): Promise<Map<string, Problem[]>> {
    await this.graph();
    const suspects = paths.filter((path) => this.#store.links.mayHaveBrokenImports(path));
    const found = new Map<string, Problem[]>();
    for (const [entry, own] of Map.groupBy(suspects, (path) => groupOf(languageOf(path)?.name as string))) {
      const link = await openLinker(this, this.#store.files, entry);
      for (const path of own) {
        const { brokenImports } = link(path);
        if (brokenImports.length > 0) found.set(path, brokenImports);
      }
    }
    return found;
  }

  async planRename(symbol: CodeSymbol, newName: string): Promise<RenamePlan | undefined> {
    const entry = languageOf(symbol.file);
    if (!entry) return undefined;
    const language = await loadLanguage(languageNamed(groupOf(entry.name)));
    return language.planRename?.(lookupsOf(this, this.#store.files, groupOf(entry.name)), symbol, newName);
  }
}

function problemOf({ path, failure, summary }: FileRecord): SkippedFile[] {
  const first = summary?.syntaxErrors[0];
  const reason = failure ?? (first && `did not parse in full: syntax error at line ${first.line}: ${first.message}`);
  return reason ? [{ path, reason }] : [];
}

function graphOf({ files, links }: Store): Graph {
  const edgesAt = (view: EdgeView) => (id: string) => {
    const path = files.fileOf(id);
    return path === undefined ? [] : links.edgesAt(view, path).at(id);
  };
  return {
    incoming: edgesAt("target"),
    outgoing: edgesAt("source"),
    overrides: edgesAt("overrides"),
  };
}
