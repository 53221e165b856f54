/** What a language knows of the ways in which libraries, frameworks and tools find a project's code without importing it. */
import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import type { Decorator } from "../../model/syntax.ts";

/** Names that a tool or framework looks for. All the given conditions must hold. */
export interface Convention {
  /** Who looks, as it is named in a sentence. */
  by: string;
  name?: RegExp;
  file?: RegExp;
  kinds?: SymbolKind[];
  /** The name of the type that has it. */
  owner?: RegExp;
  isTopLevel?: boolean;
  /** A base from outside the project, of the symbol or of the type that has it. */
  base?: RegExp;
  /** Any name that matches will do, as for a test. */
  isForm?: boolean;
}

/** The patterns for bases and decorators are tried on their last name. */
export interface Hooks {
  /** The bases from outside that call and read nothing, beyond what a rename refuses by name. */
  plainBases?: RegExp;
  /** The signatures that could override a library's member without saying so. Without it, all. */
  overridable?: RegExp;
  /** A base may also read fields, static members and nested classes. */
  basesReadFields?: boolean;
  /** The decorators that tell nobody of what they stand on. */
  plainDecorators?: RegExp;
  /** Those that register it, whatever it and its members are called. */
  namelessDecorators?: RegExp;
  /** Those that read the names of a type's fields, and not its own. Any other decorator may read both. */
  mappingDecorators?: RegExp;
  /** Those of a handler whose arguments and result travel under the names of their fields. */
  handlerDecorators?: RegExp;
  /** For a decorator that is a list of them. */
  decoratorsIn?(decorator: Decorator): string[] | undefined;
  conventions?: Convention[];
  /** Whether a library may call this member on any object that it is handed, whatever its type extends. */
  isDuckTyped?(member: CodeSymbol, owner: CodeSymbol | undefined): boolean;
}

/** Matches exactly the names of a list, each of which may be a pattern. */
export const anyOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`);
