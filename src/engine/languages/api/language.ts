import type { CodeSymbol, Problem, Relation } from "../../model/graph.ts";
import type { SyntaxRecord } from "../../syntax/record.ts";
import type { Lookups, OpenFile } from "./lookups.ts";
import type { ModuleSyntax } from "./module-syntax.ts";
import type { Naming, ReadSpellings } from "./naming.ts";
import type { Checks, UseReader } from "./uses.ts";

/** A language's parser and resolver. One that `linksWith` another needs only the parser. */
export interface Language<Facts = unknown> {
  /** Grammars are large, so only the processes that parse call this. */
  loadExtractor(): Promise<Extract<Facts>>;
  /** A new linker is made after every change. What it memoises across files must go through `Lookups.memo` or a `Trace`. */
  createLinker?(lookups: Lookups<Facts>): Linker;
  /**
   * What a file answers to each key that a linker may `ask` of it: any text that differs whenever the linker could see a
   * difference, the ids of symbols included. It should leave out positions. It runs only on files that changed. A linker that opens other files needs it.
   */
  answers?(file: OpenFile<Facts>): Map<string, string>;
  /** With `loadSpellings`, this lets its symbols be renamed. */
  naming?: Naming;
  loadSpellings?(lookups: Lookups<Facts>): Promise<ReadSpellings>;
  /** Lets a review judge the names in the files of its link group. */
  loadUses?(lookups: Lookups<Facts>): Promise<UseReader>;
  checks?: Checks;
  /** Lets declarations move between its files. */
  loadModuleSyntax?(lookups: Lookups<Facts>): Promise<ModuleSyntax>;
}

/** Depends on its arguments alone, so that its result can be stored by their hash. */
export type Extract<Facts = unknown> = (path: string, text: string) => Extraction<Facts>;

export interface Extraction<Facts = unknown> extends SyntaxRecord {
  /** In source order, with ids that are unique in the file. Facts refer to them by position, never by id. */
  symbols: CodeSymbol[];
  /** Plain JSON: whatever the linker needs so that it never parses again. */
  facts: Facts;
  syntaxErrors: Problem[];
  /** The parser accepts exactly what the language does. Otherwise it may miss an error, or stumble over valid code. */
  errorsAreExact?: boolean;
  /** The keys under which `Lookups.providers` finds this file, such as a name in a package. Each costs a row. */
  provides?: string[];
  /** Where the parser gave up for a reason other than a syntax error, such as a limit on nesting. */
  gaps?: Problem[];
  /** What search sees in place of the text: the same with parts blanked, such as secrets, or nothing at all. */
  searchText?: string;
}

export interface Linker {
  /** The result must not depend on which files were linked before. */
  link(path: string, only?: Selection): FileLinks;
}

/** The part of a file whose edges are wanted. A linker may give more, and may leave the imports out. */
export interface Selection {
  hasUse(source: string, offset: number): boolean;
  /** Whether what it inherits or overrides is wanted. */
  hasDeclaration(symbol: CodeSymbol): boolean;
}

export interface FileLinks {
  /** The index merges repeats; a certain one wins over a possible one. */
  edges: Link[];
  openCalls?: OpenCall[];
  brokenImports: Problem[];
}

/** An edge whose source is in the file being linked. */
export interface Link {
  source: string;
  target: string;
  relation: Relation;
  certain: boolean;
  /** Where each use spells the name, in the offsets of `CodeSymbol`. An edge without any is not stored. */
  offsets?: number[];
}

/**
 * A call that may reach any symbol of this name in the link group, such as `job.run()` on a receiver of unknown type.
 * It is stored once and matched when a query runs, so it needs no cap and no relinking when a namesake appears.
 */
export interface OpenCall {
  source: string;
  name: string;
  /** `methods` leaves out functions and classes. */
  reaches: "methods" | "callables";
  offsets: number[];
}
