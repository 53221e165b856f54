/** What the analyses of a whole project need to know of a language. Each says so where a part is missing. */
import type { Span } from "../../../base/spans.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { ImportSyntax, SymbolSyntax } from "../../../model/syntax.ts";
import type { Hooks } from "../hooks.ts";
import type { ProjectFiles } from "../testing/testing.ts";
import type { Source } from "./source.ts";

export interface Analysis {
  /** The language's name as people write it. */
  titleOf(path: string): string;
  manifest?: {
    name: RegExp;
    /** `sources` are the indexed files in and below the manifest's folder. */
    read(path: string, files: PackageFiles, sources: readonly string[]): PackageFacts;
  };
  /** Whether a program starts in this file. */
  startsProgram?(source: Source): boolean;
  /** The files that run for an import which runs at load and names `target`. Without it, cycles are not looked for. */
  filesRunBy?(written: ImportSyntax, importer: string, target: string, files: ProjectFiles): string[];
  /** Without it, no code of the language is called dead. */
  deadCode?: DeadCodeRules;
}

export interface PackageFiles extends ProjectFiles {
  startsProgram(path: string): boolean;
}

export interface PackageFacts {
  name?: string;
  /** Whether code outside the project may use what is public in it. True when in doubt. */
  isLibrary: boolean;
  /** The files that the manifest names as programs. */
  programs?: string[];
  /** The files whose exports are its API. */
  api?: string[];
  /** Whether a framework that the package depends on finds this file by its place, and takes its exports. */
  isFrameworkFile?(path: string): boolean;
  /** Its API could not be traced to sources, or its build adds imports, so every export may be used. */
  hasUnknownApi?: boolean;
  /** How to build, check and test it, from its folder. */
  commands: string[];
}

export interface DeadCodeRules {
  /** Whether public symbols count as API in a file that belongs to no manifest. */
  isLibraryByDefault: boolean;
  hooks: Hooks;
  /** It may depend on nothing but the file. */
  keepRulesIn(source: Source): (declaration: Declaration) => KeepRule;
  /** Equal for files that stand in for each other on different platforms. Their namesakes live together. */
  variantOf?(path: string): string;
  /** Macros may write a name where the resolver does not see it. */
  hasMacros?: boolean;
  /** For a language whose files do nothing until something imports them. */
  modules?: ModuleRules;
  /** A file goes when all that it declares does. */
  dropsEmptyFiles?: boolean;
}

/** `run`: as a script. `read`: a tool also takes its exports. `read_if_unused`: so it seems, unless code imports it. */
export type Loading = "run" | "read" | "read_if_unused";

export interface ModuleRules {
  loadingOf(source: Source): Loading | undefined;
  /** Whether the users of a library may import this file, whatever it declares. */
  isPublic?(path: string): boolean;
  /** Whether the file imports only to pass the names on, although no keyword says so. */
  forwardsImports?(path: string): boolean;
  /** Where the file lists its exports in what looks like ordinary code. */
  exportListsIn(source: Source): Span[];
  /** Globs, from the file's folder, for the files that it loads without writing a name or a glob. */
  foldersLoadedBy(source: Source): string[];
  /** Whether `exported` is a keyword that could be dropped. */
  hasExportKeyword?: boolean;
}

export interface Declaration extends SymbolSyntax {
  symbol: CodeSymbol;
  /** Nothing at the top level. */
  parent?: Declaration;
  /** It has a decorator that may register it. */
  isDecorated: boolean;
}

/** What, other than a use, keeps a symbol alive. */
export interface KeepRule {
  /** `always`: an entry point or something registered. `with_owner`: it lives as long as its class, function or file. */
  kept?: "always" | "with_owner";
  /** It is an entry point unless a file of its folder declares a function of this name. */
  keptWithout?: string;
  /** It is API if its package is a library. */
  isPublic?: boolean;
  /** Code outside the project may find it by its base class, or call it as a hook of one. */
  mayBeHook?: boolean;
  /** Code outside the project may call it on any object that it is handed, whatever the class extends. */
  isDuckTyped?: boolean;
  /** Code may find its subclasses through it, without their names. */
  listsSubclasses?: boolean;
  /** It describes a shape, so it asks for its namesakes in every type. */
  isShape?: boolean;
  /** No object decides which one a call means, as for a static method. */
  isStatic?: boolean;
  /** Where its name can be written. Without it, anywhere. */
  visibleIn?: "file" | "folder";
}

export const ALWAYS: KeepRule = { kept: "always" };
export const WITH_OWNER: KeepRule = { kept: "with_owner" };
