/** What a rename needs from a language: the meaning of each place that spells a name, and its rules for names. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** Where a name is bound: a scope, or all the scopes that share their members. Equal homes are equal strings. */
export type Home = string;

export type Meaning =
  | { kind: "symbol"; id: string }
  /** A local, a parameter or an attribute that is no symbol. `lineage` is that of its type. */
  | { kind: "slot"; home: Home; lineage?: Home[] }
  /** Surely no symbol of the project. */
  | { kind: "outside"; isInherited?: boolean }
  | { kind: "unknown" };

/** One place that spells the name as a word. */
export interface Mention {
  start: number;
  /** `unread` is code of which the resolver knows nothing. */
  place: "declaration" | "use" | "unread" | "string" | "comment";
  /** The alternatives, if there are several. */
  meanings: Meaning[];
  /** The alternatives are one declaration, written for several configurations. */
  areTwins?: boolean;
  /** It stands alone, and not after a receiver or a path. */
  isBare?: boolean;
  isCall?: boolean;
  /** The local that it also declares, as a record's component does. */
  declares?: Home;
  /** For a word that is a field and a variable at once: where the pair begins, and what the variable means. */
  shorthand?: { start: number; variable: Meaning[] };
  /** The nodes around it, innermost first. */
  nodes: Syntax[];
}

export interface Declaration {
  symbol: CodeSymbol;
  home: Home;
  /** Its home and those of its type's ancestors. Empty unless it is a member. */
  lineage: Home[];
  owner?: CodeSymbol;
  /** The names of its type's ancestors that lie outside the project. */
  outsideBases: string[];
  /** It stands in a block that does nothing but implement a type from outside the project. */
  implementsOutside: boolean;
  /** It is added to a type from outside the project, whose own member of that name would win. */
  extendsOutside?: boolean;
  /** The types of its parameters. `undefined` fits any. */
  parameters: (string | undefined)[];
}

export interface Spellings {
  mentions: Mention[];
  declarations: Declaration[];
}

export type ReadSpellings = (path: string, text: string, name: string) => Spellings;

/** For `Naming.judge`. */
export interface Doubt {
  mention: Mention;
  symbol: CodeSymbol;
  /** All the declarations that are renamed. */
  family: Declaration[];
  text: string;
}

/** Code in a comment, which is compiled and run as a test. */
export interface Example {
  start: number;
  /** The file's text from `start` on, with the signs of the comment blanked. */
  code: string;
  /** What must stand around it. */
  opening: string;
  closing: string;
}

export interface Naming {
  keywords: ReadonlySet<string>;
  /** Without it, letters, digits and `_`. */
  identifier?: RegExp;
  /** The source of a pattern for what makes a longer name of a word, besides letters, digits and `_`. */
  suffix?: string;
  /** What the resolver adds to a word to look it up, such as a sigil or an arity. */
  keyMarks?: RegExp;
  /** Functions may share a name if their parameters differ. */
  overloads?: boolean;
  /** The files in which they may not after all. */
  withoutOverloads?: RegExp;
  /** A field and a method may share a name. */
  fieldsApartFromMethods?: boolean;
  /** A member is never named without a receiver or a path, unless the resolver sees why. */
  membersNeedReceiver?: boolean;
  /** A string that is just a name may be looked up at run time. */
  reflects?: boolean;
  /** Which namesakes in related types are the same member, beyond `overrides` edges. Without it, methods. */
  sharedMembers?: "all" | "interface methods" | "none";
  /** A property implements its namesake in a related type without saying so. */
  sharesProperties?: boolean;
  /** Types, functions and methods are the same in any case. */
  ignoresCase?: boolean;
  /** The source of a pattern for code that depends on the name without being a use of that word. A match ends on its line. */
  otherSpellings?(symbol: CodeSymbol): string | undefined;
  /** A file is named after its top-level type. */
  namesFileAfterType?: boolean;
  /** The nodes in which one word is a field and a variable. */
  shorthands?: string[];
  /** Marks a declaration as an override. It is tried on the text up to the body. */
  overrideMark?: RegExp;
  /** The signatures that could override a method of a library without saying so. Without it, all. */
  overridable?: RegExp;
  examplesIn?(text: string): Example[];
  /** Signatures that the language or its library calls by name. */
  calledByName?: RegExp;
  /** The methods of well-known library types, by type. Without it, a type declares what it implements or nothing at all. */
  libraryMethods?: Readonly<Record<string, string>>;
  /** Bases from outside that have no method to override, beyond `calledByName` and `libraryMethods`. */
  plainBases?: ReadonlySet<string>;
  /** Whether code in this file could name the symbol at all. */
  isVisibleIn?(symbol: CodeSymbol, path: string): boolean;
  /** Settles a mention that the resolver did not. `export` is a use if its file binds the symbol. `previous` and `next` mean what that mention does. */
  judge?(doubt: Doubt): "export" | "previous" | "next" | "possible" | "unrelated" | undefined;
  /** Why this name will not do, given the files that change. */
  objection?(symbol: CodeSymbol, newName: string, paths: string[]): string | undefined;
}

export const lineBefore = (text: string, offset: number): string =>
  text.slice(text.lastIndexOf("\n", offset) + 1, offset);
