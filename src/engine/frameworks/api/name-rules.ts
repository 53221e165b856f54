/**
 * How a framework defines and uses names. CONTRIBUTING.md shows a file of these:
 *
 *     uses("template", call("render_template"))
 */
import type { Span } from "../../base/spans.ts";
import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import type { NameKind, NameTraits } from "../../model/names.ts";
import type { CallSyntax, FileSyntax } from "../../model/syntax.ts";
import type { Lexed } from "../../syntax/prose.ts";

/** All that a rule may know: one file, so that what it finds can be stored by that file's hash. */
export interface RuledFile {
  path: string;
  text: string;
  lexed: Lexed;
  symbols: readonly CodeSymbol[];
  syntax: FileSyntax;
  calls(): CallSyntax[];
}

/** A name in a file. */
export interface Found extends NameTraits {
  name: string;
  /** Where it is written. */
  at: number;
  /** The symbol that is the definition, or that makes the use. Without it, the innermost around `at`, or the file. */
  symbol?: CodeSymbol;
  /** For a definition that the language has no symbol for: the one to make. `inside` was found before it. */
  declares?: Span & { name: string; kind: SymbolKind; inside?: Found; qualifier?: string };
  /** The call that it was found in, for a rule's `as`. */
  call?: CallSyntax;
}

/** One way in which names are written. name-shapes.ts has the usual ones. */
export interface Shape {
  /** It is asked only about files in which this matches outside comments and strings. */
  cue?: RegExp;
  find(file: RuledFile): Found[];
}

export interface RuleOptions extends NameTraits {
  /** In place of the framework's. */
  languages?: string[];
  /** Only for files whose path matches. */
  in?: RegExp;
  /** Only for files that import a module which matches, or a name from it, as `django.conf.settings`. */
  imports?: RegExp;
  /** In place of the shape's, where that would match too many files. */
  cue?: RegExp;
  /** It is a net under the other rules, so what one of them has found in the file is left out. */
  isFallback?: boolean;
  /** Turns what is written into the name, or into a name with traits. Nothing drops it. */
  as?(written: string, file: RuledFile, found: Found): string | Partial<Found> | undefined | false;
}

export interface NameRule extends RuleOptions {
  role: "definitions" | "uses";
  kind: NameKind;
  shape: Shape;
}

const ruleFor =
  (role: NameRule["role"]) =>
  (kind: NameKind, shape: Shape, options?: RuleOptions): NameRule => ({ role, kind, shape, ...options });

export const defines = ruleFor("definitions");
export const uses = ruleFor("uses");
