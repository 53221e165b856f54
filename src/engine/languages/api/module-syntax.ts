/** What moving a declaration needs from a language whose files are modules that import names from each other. */

import type { Span } from "../../base/spans.ts";

/** A top-level statement that is no import. */
export interface Statement extends Span {
  declares: string[];
  /** The names that it takes from the module's scope, or from beyond. */
  uses: Set<string>;
  /** Those of them that it assigns to. */
  assigns: Set<string>;
  /** It exists only for the type checker. */
  isType?: boolean;
  /** What has to stand before it so that other files can import it. */
  exportPrefix?: string;
  /** What ties it to its file, as the rest of a sentence that begins with "it". */
  pin?: string;
  /** What it declares may be unset when the program runs. */
  isConditional?: boolean;
  /** It starts the program, so it must stay last. */
  isEntry?: boolean;
}

export interface ImportItem {
  /** The name in the other module. Without it, the module as a whole. */
  imported?: string;
  local: string;
  /** Its own file, if it is a module inside the one that is named. */
  submodule?: string;
  isType?: boolean;
}

export interface ImportText {
  specifier: string;
  items: ImportItem[];
  /** It passes the names on, and binds none. */
  isReexport?: boolean;
}

export interface ImportStatement extends ImportText, Span {
  items: (ImportItem & Span)[];
  /** The project's file that it names. */
  target?: string;
  isWildcard?: boolean;
  /** It stands in a function or a branch. */
  isNested?: boolean;
  /** It does not run when its file is loaded. */
  isDeferred?: boolean;
  /** It changes how its file is compiled, so code that moves takes it along. */
  isDirective?: boolean;
}

export interface ModuleOutline {
  statements: Statement[];
  imports: ImportStatement[];
  /** Where a first import belongs: the start of a line. */
  headerEnd: number;
  /** The names that a list of exports gives under their own name. */
  listedExports: Set<string>;
  /** Why declarations cannot move into or out of it, as the rest of a sentence that begins with its path. */
  obstacle?: string;
}

export interface ModuleSyntax {
  /** Between top-level declarations. */
  blankLines: number;
  /** Whether an import is all it takes to pass a name on. */
  importsAreExports: boolean;
  read(path: string, text: string): ModuleOutline;
  /** One line, in the manner of the imports in `model`. */
  write(statement: ImportText, model: string): string;
  writeItem(item: ImportItem): string;
  /** How `from` names the file `to`, in the manner of `like`. Nothing if it cannot be said in that manner. */
  specifierOf(from: string, to: string, like?: ImportStatement): string | undefined;
  /** How the file `to` says what an import of the file `from` says. */
  carried(statement: ImportStatement, from: string, to: string): string;
  /** Whether code of the one file is valid in the other. */
  canHold(source: string, destination: string): boolean;
}
