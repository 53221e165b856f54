import type { Analysis } from "./analysis/analysis.ts";
import type { Language } from "./language.ts";
import type { Leads } from "./leads.ts";
import type { Routing } from "./routing/routing.ts";
import type { Testing } from "./testing/testing.ts";

/** All that shared code knows about a language. It is loaded at start, so it imports its parser and resolver lazily. */
export interface Descriptor {
  name: string;
  /** `resolved`: calls are bound. `outline`: symbols, and calls by name only. `data`: declarations and no calls. */
  tier: "resolved" | "outline" | "data";
  /** Of data: it declares a contract, so a review compares its declarations as it does those of code. */
  isSchema?: boolean;
  /** In lower case, with the dot. */
  extensions: string[];
  /** Whole file names, such as `Rakefile`. They win over extensions. */
  fileNames?: RegExp;
  /** In place of `fileNames`, for files that only a longer ending or their folder tells. */
  paths?: RegExp;
  /** The programs that a `#!` line may name, for a file without an extension. */
  interpreters?: RegExp;
  /** The language whose linker also links these files, so that they call across. Without it, this one. */
  linksWith?: string;
  /** Its code is stored escaped inside another format, so an edit cannot write a declaration as plain text. */
  isEncoded?: boolean;
  /** Names of files that steer resolution, such as `go.mod`. */
  manifests?: RegExp;
  /** What linking needs of a manifest, as named parts of plain JSON, so that an edit of the rest relinks nothing. */
  manifestParts?: { name: string; read(text: string): Record<string, unknown> };
  /** Methods that run when their class is called. */
  constructorNames?: string[];
  /** Blocks are marked by indentation, so a change to it is no mere reformatting. */
  indentationMatters?: boolean;
  /** The strings whose lines are indented with the code: those that are a statement of their own, or all. */
  indentedStrings?: "documentation" | "all";
  /** Why a file of this language is not worth parsing, as the rest of a sentence that begins with its path. */
  whyNotSource?(path: string, content: Uint8Array): string | undefined;
  /** Without it, test files are known by common names alone, and there are no single tests or commands. */
  testing?: Testing;
  /** Without it, the analyses of a whole project say that they did not measure or judge its files. */
  analysis?(): Promise<Analysis>;
  /** Without it, the calls in its files wait for the index, unless the files are few. */
  leads?(): Promise<Leads>;
  /** How its code is read for routes. */
  routing?(): Promise<Routing>;
  load(): Promise<Language>;
}
