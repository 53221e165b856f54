/**
 * What a parser saw in one file, in the same form for every language. Features read this record, and never guess at
 * comments, strings, parameters or arguments from the text. Offsets are those of `CodeSymbol`.
 */
import type { Span } from "../base/spans.ts";

/** The part that analyses of a whole project need. It is stored with the index. */
export interface FileSyntax {
  /** In source order, without their line ends. A Python docstring is a string. */
  comments: Span[];
  /**
   * Text that is not code, in source order: string, character and pattern literals with their quotes, and text in
   * markup. Interpolated code lies outside, so a template may be several spans.
   */
  strings: Span[];
  /** What holds for the whole file, as written but for quotes: `use client`, `go:build linux`, `#![cfg(unix)]`, a `#!` line. */
  directives: string[];
  /** One for each of the file's symbols, in their order. */
  symbols: SymbolSyntax[];
  imports: ImportSyntax[];
  /** In source order, a suite before what it holds. Tests that are declarations are symbols instead. */
  testBlocks: TestBlock[];
  /** What the top level runs, apart from declarations and imports. A `main` guard runs only in a script. */
  statements: (Span & { isMainGuard?: boolean })[];
}

export const NO_SYNTAX: FileSyntax = {
  comments: [],
  strings: [],
  directives: [],
  symbols: [],
  imports: [],
  testBlocks: [],
  statements: [],
};

export interface SymbolSyntax {
  /** Where the comment right above it starts. */
  commentStart?: number;
  /** Where its first attribute or decorator starts. */
  attributesStart?: number;
  /** In no order: keywords such as `static`, `private`, `async`, `override`, `export`, `default` and `pub(crate)`. */
  modifiers: string[];
  decorators: Decorator[];
  /** What it extends, implements or mixes in, as written but without type arguments. */
  bases: string[];
  /** The further paths through its code, but for the named functions inside: conditions, loops, cases, handlers, short circuits. */
  branches: number;
}

/** Where the comment and the attributes above a symbol start. */
export const leadOf = (symbol: SymbolSyntax | undefined): number | undefined =>
  symbol?.commentStart ?? symbol?.attributesStart;

/** A decorator, annotation or attribute. */
export interface Decorator extends Span {
  /** Dotted as written, without its sign and arguments: `app.route`, `Test`, `cfg`. */
  name: string;
  /** The source of each argument. */
  arguments: string[];
}

export interface ImportSyntax extends Span {
  /** The module or path, as written. */
  from: string;
  /**
   * `name` is `*` for the whole module and `default` for a default export. `local` is what the file calls it, and `*`
   * where every name comes in as it is. An import that binds nothing has none.
   */
  names: { name: string; local: string; at: number }[];
  /** It passes the names on, as `export … from` and `pub use` do. */
  isForwarded?: boolean;
  /** False inside a function, for types alone, and under a guard that only type checkers or scripts pass. */
  runsAtLoad: boolean;
  /** None of its names is used as a value, so the compiler drops it unless it is told to keep imports. */
  isErasable?: boolean;
}

/** A test or a suite that is a call with a block: `it("adds", () => {})`, `describe "Cart" do`. */
export interface TestBlock extends Span {
  /** Dotted as written: `it`, `test.each`. */
  callee: string;
  /** Nothing if it is computed. */
  title?: string;
  /** Where the title is written, computed or not. */
  titleSpan?: Span;
  isSuite: boolean;
}

/** The rest, which the parser gives on demand for the few files that a change or an edit touches. */
export interface SyntaxDetail extends FileSyntax {
  /** Every token but the comments, in source order. */
  tokens: Token[];
  /** One list for each of the file's symbols: empty for what takes no arguments, and several entries for overloads. */
  headers: Header[][];
  /** In source order. Constructions count, and so do literals of a named struct and elements of JSX. */
  calls: CallSyntax[];
}

export interface Token extends Span {
  /**
   * Keywords are names. `open` and `close` are brackets. `layout` is where a statement ends, in a language that needs
   * no semicolon, or where a block that indentation marks opens or closes; it may be empty.
   */
  kind: "name" | "string" | "open" | "close" | "layout" | "other";
  /** What stands for it however it is formatted, if that is not its text. Empty for what a formatter adds or drops. */
  canonical?: string;
}

/** What a function, a constructor or a class with a primary constructor takes and gives. */
export interface Header {
  parameters: Parameter[];
  /** The result's type, as its tokens joined by single spaces. */
  result?: string;
  body?: Span;
}

export interface Parameter extends Span {
  /** Nothing for a pattern. Where callers write a label, this is the label. */
  name?: string;
  /** As its tokens joined by single spaces. */
  type?: string;
  /** Its default, as its tokens joined by single spaces. */
  default?: string;
  /** It has a default, is marked optional, or takes the rest. */
  isOptional: boolean;
  /** How a call may give it. `rest` takes all further positions, and `named_rest` all further names. */
  passed: "position" | "name" | "either" | "rest" | "named_rest" | "receiver" | "block";
}

export interface CallSyntax extends Span {
  /** The last name of what is called. */
  name: string;
  /** Where that name stands, which is where the graph has the call's site. */
  at: number;
  /** What stands before the name, if it is called on something. */
  receiver?: Span;
  form: "call" | "construction" | "literal" | "element";
  arguments: Argument[];
}

export interface Argument extends Span {
  /** The argument without its name. */
  value: Span;
  /** Its keyword, label, field or attribute. */
  name?: string;
  /** `*xs`, `**options`, `...rest`, `..base`. */
  spread?: "positions" | "names";
  /** The value of a string without interpolation, or the name of a symbol such as `:show`. */
  literal?: string;
  /** A block or closure that follows the parentheses, or the children of an element. */
  isTrailing?: boolean;
}
