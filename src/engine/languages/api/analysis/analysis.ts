import type { LineMap } from "../../../base/line-map.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { FileSyntax } from "../../../model/syntax.ts";
import type { ProjectFiles } from "../testing/testing.ts";

/** What the analyses of a whole project need to know of a language. Each says so where a part is missing. */
export interface Analysis {
  /** The language's name as people write it. */
  titleOf(path: string): string;
  manifest?: {
    name: RegExp;
    /** `sources` are the indexed files in and below the manifest's folder. */
    read(path: string, files: ProjectFiles, sources: readonly string[]): PackageFacts;
  };
  /** Whether a program starts in this file. */
  startsProgram?(source: Source): boolean;
  /** Whether the import on this line loads `target` while this one loads. Without it, cycles are not looked for. */
  importsAtLoad?(source: Source, files: ProjectFiles): (line: number, target: string) => boolean;
  /** Without it, no code of the language is called dead. */
  liveness?: Liveness;
}

export interface Source {
  path: string;
  text: string;
  /** The text with its comments, and all of a string but its opening quote, turned to spaces. */
  code: string;
  lines: LineMap;
  symbols: readonly CodeSymbol[];
  syntax: FileSyntax;
}

export interface PackageFacts {
  name?: string;
  /** Whether code outside the project may use what is public in it. */
  isLibrary: boolean;
  /** The files that the manifest names as programs. */
  programs?: string[];
  /** The files whose exports are its API. */
  api?: string[];
  /** Its API could not be traced to sources, or its build adds imports, so every export may be used. */
  hasUnknownApi?: boolean;
  /** How to build, check and test it, from its folder. */
  commands: string[];
}

export interface Liveness {
  /** Whether public symbols count as API in a file that belongs to no manifest. */
  isLibraryByDefault: boolean;
  /** One for each of the file's symbols. It may depend on nothing but the file. */
  standingsIn(source: Source): Standing[];
  /** For a language whose files do nothing until something imports them. */
  modules?: {
    /** `run`: it is started as a script. `read`: a tool or framework also takes what it exports. */
    loadingOf(source: Source): "run" | "read" | undefined;
    /** Whether the users of a library may import this file, whatever it declares. */
    isPublic?(path: string): boolean;
    wholeImportsIn(source: Source): WholeImport[];
    /** Whether `exported` is a keyword that could be dropped. */
    hasExportKeyword?: boolean;
  };
  /** A file goes when all that it declares does. */
  dropsEmptyFiles?: boolean;
}

/** An import that takes every export without naming it. */
export interface WholeImport {
  line: number;
  /** It only passes them on, as `export *` does. */
  isForwarded?: boolean;
}

/** What, other than a use, keeps a symbol alive. */
export interface Standing {
  /** `always`: an entry point or something registered. `with_owner`: it lives as long as its class, function or file. */
  kept?: "always" | "with_owner";
  /** It is API if its package is a library. */
  isPublic?: boolean;
  /** Code outside the project may find it by its base class, or call it as a hook of one. */
  mayBeHook?: boolean;
  /** Code outside the project may call it on any object that it is handed, whatever the class extends. */
  isDuckTyped?: boolean;
  /** How many of a class's bases could call its methods. Those that the graph lacks are outside the project. */
  bases?: number;
  /** Where its name can be written. Without it, anywhere. */
  reach?: "file" | "folder";
}
