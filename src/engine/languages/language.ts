import type { CodeSymbol, Edge, Problem } from "../model/graph.ts";

/** Parsing and resolution for languages whose files can refer to each other, such as TypeScript and JavaScript. */
export interface Language<Facts = unknown> {
  /** Depends on its arguments alone, so that it can run in a worker and be cached by content. */
  extract(path: string, text: string): Extraction<Facts>;
  /** A linker may memoise freely: a new one is made after every change. */
  createLinker(project: LinkProject<Facts>): Linker;
  planRename?(project: LinkProject<Facts>, symbol: CodeSymbol, newName: string): RenamePlan;
}

export interface Extraction<Facts = unknown> {
  /** In source order, with ids that are unique in the file. The index adds the file's own node. */
  symbols: CodeSymbol[];
  /** Plain JSON: whatever the linker needs so that it never parses again. */
  facts: Facts;
  syntaxErrors: Problem[];
  /** Without it, a change to this file links every file of the language again. */
  surface?: SurfacePart[];
}

/**
 * A piece of a file that other files can observe, usually one top-level statement. When a part comes, goes or changes
 * its hash, the names it defines become dirty, and so do those of every part that mentions a dirty name. Only changed
 * files, and files whose text holds a dirty name, are linked again. When a file comes or goes, so do its parts, and
 * all parts count as changed in the files that spell its name in a path. A language whose imports need not spell a
 * file's name must define `*`, or set `importsInSurface` in the registry.
 */
export interface SurfacePart {
  /** Its own name and those of its members. `*` stands for any name, as in a wildcard re-export. */
  defines: string[];
  /** The names that its meaning depends on. */
  mentions: string[];
  /** Leaves out positions, and bodies that no caller's resolution looks into. */
  hash: string;
  /** Only an import that spells the file's name leads here, so the part does not count when the file comes or goes. */
  needsImport?: boolean;
}

export interface LinkProject<Facts = unknown> {
  root: string;
  /** The indexed files of this language, sorted. */
  paths: readonly string[];
  /** Every indexed file and manifest in the project, sorted. */
  allPaths: readonly string[];
  facts(path: string): Facts | undefined;
  symbols(path: string): readonly CodeSymbol[];
  /** The text of one of `allPaths`. */
  read(path: string): string | undefined;
}

export interface Linker {
  /** The result must not depend on which files were linked before. */
  link(path: string): FileLinks;
}

export interface FileLinks {
  /** Edges whose source is in this file. The index merges repeats; a certain one wins over a possible one. */
  edges: Edge[];
  brokenImports: Problem[];
  /** An import may lead to a file outside the index, and so break unseen by a scan. A needless `true` costs only time. */
  importsUnindexed?: boolean;
}

export interface RenamePlan {
  /** Why the rename cannot be done, and what to do instead. */
  refusal?: string;
  /** Replacements that do not overlap, in the offsets of `CodeSymbol`. */
  edits: { file: string; line: number; start: number; end: number; text: string }[];
  /** Uses that may mean the symbol. They are left alone. */
  possible: { file: string; line: number }[];
}
