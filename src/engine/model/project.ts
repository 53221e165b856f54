import type { TextSearch } from "../index/text/text-index.ts";
import type { Lookups } from "../languages/api/lookups.ts";
import type { CodeSymbol, Edge, Problem, Site } from "./graph.ts";
import type { Names } from "./names.ts";
import type { FileSyntax } from "./syntax.ts";

export interface IndexedFile {
  path: string;
  language: string;
  bytes: number;
  symbolCount: number;
  syntaxErrors: Problem[];
}

export interface SkippedFile {
  path: string;
  reason: string;
}

/** How the index itself is doing. */
export interface IndexState {
  /** Where it is stored. Nothing while it lives in memory. */
  file?: string;
  /** Why it lives in memory. */
  storageProblem?: string;
  /** How many files the last refresh had to parse. */
  parsed: number;
  /** How many files the last refresh had to link. */
  linked: number;
  /** Folders that were judged to hold dependencies, generated code or another worktree. */
  excludedFolders: readonly string[];
  /** The index is still being built: files are parsed on demand, and there are no counts of symbols and no `names`. */
  isDraft?: boolean;
}

/** What a tool sees of one worktree: a consistent view of its index, refreshed before the call. */
export interface Project {
  readonly root: string;
  /** Derived from the content, so it changes exactly when the indexed files do. */
  readonly generation: string;
  /** Sorted by path. */
  readonly files: ReadonlyMap<string, IndexedFile>;
  /** Source files that are too large, unreadable or did not parse in full. */
  readonly skipped: readonly SkippedFile[];
  /** Sources that a sparse checkout left out, and submodules that are not checked out. */
  readonly absent: readonly SkippedFile[];
  /** Every file that no ignore rule excludes, source or not, sorted. */
  readonly allPaths: readonly string[];
  /** The symbolic links that no ignore rule excludes. They are not followed. */
  readonly links: readonly string[];
  /** The graph, if it is ready without any work. */
  readonly linkedGraph?: Graph;
  /** How long it has taken to bring the graph up to date. */
  readonly linkingMs?: number;
  readonly text: TextSearch;
  readonly state: IndexState;
  /** A file's id is its path. An id that a symbol had before its namesakes went still finds it. */
  symbol(id: string): CodeSymbol | undefined;
  /** In source order, without the file's own node. */
  symbolsIn(path: string): readonly CodeSymbol[];
  /** What the parser saw in a file. Empty for one that is not indexed. */
  syntaxOf(path: string): FileSyntax;
  /** Sorted by id. */
  symbolsNamed(name: string): readonly CodeSymbol[];
  /** Only a draft has it: `symbolsNamed` in the files that it has parsed, and the others that may declare the name. */
  sampleNamed?(name: string): { symbols: readonly CodeSymbol[]; unread: string[] };
  /** Each name that a symbol has, and perhaps some that one had. It loads no symbol. */
  symbolNames(): readonly string[];
  /** The text of a file inside the root. Refuses any other path. */
  read(path: string): string;
  /** A file that was read no longer matches the index, so its text and its symbols may disagree. */
  readonly isOutdated?: boolean;
  /** Equal stamps mean equal content. Empty for a file that is missing or was written a moment ago. */
  stampOf(path: string): string;
  /** A digest of an indexed file or a manifest, which reads nothing. Empty for any other path. */
  hashOf(path: string): string;
  /** Inside `asIf`, the files that have other contents than on disk, and so than in `text`. */
  readonly replaced: readonly string[];
  /**
   * Links what has changed, so tools that need no edges should not ask. `code` leaves out the names and their edges, and
   * `names` may leave out only those edges.
   */
  graph(part?: "code" | "names"): Promise<Graph>;
  /** Inside `asIf`, the files in which a name may mean something else than outside it.  */
  affected(): Promise<string[]>;
  /** The broken imports of `paths`, by path. */
  brokenImports(paths: readonly string[]): Promise<Map<string, Problem[]>>;
  /**
   * Runs `work` on the project as it would be with these contents, where `undefined` removes a file. Nothing on disk
   * changes, and it costs what the same edits would. Until it ends, use only `other`, which has no text search.
   */
  asIf<Result>(
    contents: ReadonlyMap<string, Uint8Array | undefined>,
    work: (other: Project) => Result | Promise<Result>,
  ): Promise<Result>;
  /** The files of a link group as its linker sees them, for an edit that must ask the resolver more than edges say. */
  lookupsOf(group: string): Lookups;
}

/** Edge lists are sorted by the id at their other end, then by relation. */
export interface Graph {
  /** The URLs, templates and keys behind some of its edges. A graph of the code alone has none. */
  readonly names?: Names;
  incoming(id: string): readonly Edge[];
  outgoing(id: string): readonly Edge[];
  /** The outgoing edges to the methods that it overrides. */
  overrides(id: string): readonly Edge[];
  /** Only a draft has it: the incoming edges from the methods that override it, at less cost than `boundTo`. */
  overriders?(id: string): readonly Edge[];
  /** `outgoing` without its open calls, each of which may reach hundreds of namesakes. For walks over the whole graph. */
  boundFrom(id: string): readonly Edge[];
  /** `incoming` without its open calls. */
  boundTo(id: string): readonly Edge[];
  openCallsFrom(id: string): OpenTargets[];
  /** The open calls that may reach it. Namesakes share one array, so a walk can tell that it has been there. */
  openCallsTo(id: string): readonly { source: string; lines: number[] }[];
  /** The files with a certain edge into this one, in no order and perhaps twice. */
  filesUsing(path: string): readonly string[];
  /** Every use of the symbol, certain or possible, by file and place. */
  sitesOf(id: string): Site[];
}

/** A call that only a name ties to its targets, such as `job.run()` on a receiver of unknown type. */
export interface OpenTargets {
  name: string;
  lines: number[];
  /** Sorted by id. Calls of one name share the array. */
  targets: readonly CodeSymbol[];
}
