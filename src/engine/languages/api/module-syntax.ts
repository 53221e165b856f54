/** What moving a declaration needs from a language whose files are modules that import names from each other. */

import type { Span } from "../../base/spans.ts";
import type { FileSyntax } from "../../model/syntax.ts";

/** What a top-level statement does when its file is loaded. */
export interface AtLoad {
  /** The names that it reads then. It may name too many. */
  reads: Set<string>;
  /** Those whose contents it assigns to. */
  changes: Set<string>;
  /** It runs code that is not known to be pure. Decorators do not count. */
  calls?: boolean;
  /** It calls, or looks inside a value. */
  evaluates?: boolean;
  /** It calls something for the effect alone. */
  isCommand?: boolean;
  /** It has a decorator that may enter it somewhere. */
  registers?: boolean;
  /** It declares a variable whose value can change. */
  holdsState?: boolean;
}

/** Names joined by dots, or one alone, that begin with an imported name. */
export interface Chain {
  parts: (Span & { name: string })[];
  isAssigned?: boolean;
  /** In a closing tag: those of the opening one, where the graph has the use. */
  opening?: Span[];
}

/** A top-level statement that is no import. */
export interface Statement extends Span {
  declares: string[];
  /** The names that it takes from the module's scope, or from beyond. */
  uses: Set<string>;
  /** Those of them that it assigns to. */
  assigns: Set<string>;
  atLoad: AtLoad;
  /** Some of its code reads what the whole process shares, such as environment variables. */
  readsEnvironment: boolean;
  /** An import that is a directive bears on it: on whether it loads, or also on what libraries read from it. */
  directivesMatter?: "to load" | "to libraries";
  /** It sets up the tests of its file: all of them, or those that name it. */
  fixture?: "always" | "named";
  /** Other files import it as `default`. */
  isDefaultExport?: boolean;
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
  /** The line above that keeps it from running, as written. Only a type checker reads it. */
  guard?: string;
  /** What follows the specifier and says how to read the module, as written. */
  attributes?: string;
}

export interface ImportStatement extends ImportText, Span {
  items: (ImportItem & Span)[];
  /** The project's file that it names. */
  target?: string;
  isWildcard?: boolean;
  /** Signs at the ends of its lines hold it together, so no line can come or go alone. */
  isContinued?: boolean;
  /** It takes nothing, and only has its module run. */
  isForEffect?: boolean;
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
  chains: Chain[];
  /** What decides where or how the file's code runs. Equal keys mean the same. */
  directives: (Span & Pick<ModuleOutline, "fixedExports"> & { key: string })[];
  /** Where the last thing ends that must open the file. */
  preambleEnd: number;
  /** Other files may take what it imports and does not use. */
  offersItsImports?: boolean;
  /** Why it can export no more, as the rest of a sentence that begins with its path. */
  fixedExports?: string;
  /** The names that a list of exports gives under their own name. */
  listedExports: Set<string>;
  /** The other names that such a list gives. */
  exportedAs?: Set<string>;
  /** Why declarations cannot move into or out of it, as the rest of a sentence that begins with its path. */
  obstacle?: string;
}

export interface ModuleSyntax {
  /** Between top-level declarations. */
  blankLines: number;
  /** Whether an import is all it takes to pass a name on. */
  importsAreExports: boolean;
  /** An import is a statement that runs in its turn, and copies the values that the names have then. */
  importsAreCopies: boolean;
  /** Names that code may use without spelling them, and that need not be bound. */
  impliedNames?: string[];
  /** The signatures of the classes and methods that take note of each subclass. */
  watchesSubclasses?: RegExp;
  read(path: string, text: string, record: FileSyntax): ModuleOutline;
  /** A file's path without what an import leaves out. */
  moduleAt(path: string): string;
  /** The files that run before this one is loaded. */
  packagesAround(path: string): string[];
  /** The file of a module that lies in the package of this file. */
  submoduleOf?(path: string, name: string): string | undefined;
  /** The file that a path in a string of the file `from` would import. */
  fileNamedBy?(specifier: string, from: string): string | undefined;
  /** The import that gives a whole module a name. */
  importOfModule(specifier: string, local: string): ImportText;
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
