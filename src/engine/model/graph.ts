export type SymbolKind =
  "file" | "function" | "method" | "class" | "interface" | "enum" | "type" | "module" | "variable" | "field" | "key";

/**
 * A node of the graph. Lines are 1-based. Offsets count UTF-16 units in the file's text, which has lost its byte order
 * mark and kept its line ends.
 */
export interface CodeSymbol {
  /** `src/auth.ts#Session.refresh`; a file's id is its path. */
  id: string;
  /** Set where `id` tells namesakes apart by more than a number: the names alone, such as `Pen.write`. */
  plainName?: string;
  /** The namespace or package that it is declared in, as its linker keys it. Only a symbol at a file's top has one. */
  namespace?: string;
  /** What tells it from a namesake with the same parameters, such as the trait that a method implements. */
  variant?: string;
  name: string;
  kind: SymbolKind;
  file: string;
  /** The line of its name. */
  line: number;
  /** The column of its name, 1-based. */
  column: number;
  /** The id of the symbol or file that contains it. Only a file has none. */
  parent?: string;
  /** The whole declaration, overloads and modifiers included and its doc comment left out. */
  start: number;
  end: number;
  startLine: number;
  endLine: number;
  /** One line of at most 200 characters. */
  signature: string;
  exported: boolean;
}

export const isCallable = (symbol: Pick<CodeSymbol, "kind"> | undefined): boolean =>
  symbol?.kind === "function" || symbol?.kind === "method";

export const isMember = ({ kind }: Pick<CodeSymbol, "kind">): boolean => kind === "method" || kind === "field";

export type Relation = "calls" | "imports" | "inherits" | "references" | "overrides";

/** One edge per source, target and relation. Containment is a symbol's `parent`. */
export interface Edge {
  /** The innermost symbol around the use that is not a plain local; the file for top-level code and for imports. */
  source: string;
  target: string;
  relation: Relation;
  /** False when the target is only one of the possible ones. */
  certain: boolean;
  /** Where in the source's file, ascending. */
  lines: number[];
}

/** One place where a symbol's name is used. */
export interface Site extends Omit<Edge, "lines"> {
  file: string;
  line: number;
  column: number;
}

export interface Problem {
  line: number;
  message: string;
}
