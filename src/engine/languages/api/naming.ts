/** What a rename needs from a language: the meaning of each place that spells a name, and its rules for names. */
import { type CodeSymbol, isMember } from "../../model/graph.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import type { Hooks } from "./hooks.ts";

/** Where a name is bound: a scope, or all the scopes that share their members. Equal scopes have equal keys. */
export type ScopeKey = string;

export type Meaning =
  | { kind: "symbol"; id: string }
  /** A local, a parameter or an attribute that is no symbol. `lineage` is that of its type. */
  | { kind: "slot"; scopeKey: ScopeKey; lineage?: ScopeKey[] }
  /** Surely no symbol of the project. */
  | { kind: "outside"; isInherited?: boolean }
  | { kind: "unknown" };

/** One place that spells the name as a word. */
export interface Mention {
  start: number;
  /** `unread` is code of which the resolver knows nothing. The syntax record tells strings and comments from that. */
  place: "declaration" | "use" | "unread" | "string" | "comment";
  /** The string around it, as written. */
  string?: string;
  /** It lies in the code of an example, and so in a comment too. */
  isInExample?: boolean;
  /** The alternatives, if there are several. */
  meanings: Meaning[];
  /** The alternatives are one declaration, written for several configurations. */
  areTwins?: boolean;
  /** It stands alone, and not after a receiver or a path. */
  isBare?: boolean;
  isCall?: boolean;
  /** The local that it also declares, as a record's component does. */
  declares?: ScopeKey;
  /** For a word that is a field and a variable at once: where the pair begins, and what the variable means. */
  shorthand?: { start: number; variable: Meaning[] };
  /** For a place that does not simply spell the name: what replaces it up to `end`, and where in that the name stands. */
  rewrite?(newName: string): { end: number; text: string; nameOffset: number };
  /** For a member of another type: whether the two types may match by their shape. */
  mayMatch?(declaration: Declaration): boolean;
  /** The nodes around it, innermost first, for the language's own rules. */
  nodes: Syntax[];
}

export interface Declaration {
  symbol: CodeSymbol;
  scopeKey: ScopeKey;
  /** Its scope and those of its type's ancestors. Empty unless it is a member. */
  lineage: ScopeKey[];
  owner?: CodeSymbol;
  /** The names of its type's ancestors that lie outside the project. */
  outsideBases: string[];
  /** It stands in a block that does nothing but implement a type from outside the project. */
  implementsOutside: boolean;
  /** It is added to a type from outside the project, whose own member of that name would win. */
  extendsOutside?: boolean;
  /** Where an object that has it is given to code that does not declare it, and what that is called. */
  handedTo?: { file: string; line: number; name: string }[];
  /** The types of its parameters. `undefined` fits any. */
  parameters: (string | undefined)[];
}

export interface Spellings {
  /** `blindSpot` says why some uses in a file may be hidden, which stops a rename that would change it. */
  files: { path: string; mentions: Mention[]; blindSpot?: string }[];
  declarations: Declaration[];
  /** What each module offers under the name, where a module may pass on the names of others without spelling them. */
  exports?: Map<string, Meaning[]>;
}

/** `texts` are those of the files that hold the name, by path. */
export type ReadSpellings = (texts: ReadonlyMap<string, string>, name: string) => Spellings;

/** Does this mention mean that symbol? */
export interface Question {
  mention: Mention;
  symbol: CodeSymbol;
  /** All the declarations that are renamed. */
  family: Declaration[];
  path: string;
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
  /** The types of libraries whose objects take on the members of anything, as a mock does. */
  standIns?: RegExp;
  /** Which namesakes in related types are the same member, beyond `overrides` edges. Without it, methods. */
  sharedMembers?: "all" | "interface methods" | "none";
  /** A property implements its namesake in a related type without saying so. */
  sharesProperties?: boolean;
  /** Types, functions and methods are the same in any case. */
  ignoresCase?: boolean;
  /** The source of a pattern for code that depends on the name without being a use of that word. A match ends on its line. */
  otherSpellings?(symbol: CodeSymbol): string | undefined;
  /** The other words by which strings and templates know it, such as the property that a getter stands for. */
  aliasesOf?(symbol: CodeSymbol): string[];
  /** A file is named after its top-level type. */
  namesFileAfterType?: boolean;
  /** The nodes in which one word is a field and a variable. */
  shorthands?: string[];
  /** Marks a declaration as an override. It is tried on the text up to the body. */
  overrideMark?: RegExp;
  examplesIn?(text: string): Example[];
  /** Signatures that the language or its library calls by name. */
  calledByName?: RegExp;
  /** The methods of well-known library types, by type. */
  libraryMethods?: Readonly<Record<string, string>>;
  hooks?: Hooks;
  /** The functions and types to which a value of the type that is mentioned is given, if they might use this member. */
  handedTo?(mention: Mention, member: CodeSymbol): Syntax[];
  /** With `handedTo`: the name of the function whose result has the type that is mentioned. */
  returnedBy?(mention: Mention): Syntax | undefined;
  /** Whether code in this file could name the symbol at all. */
  isVisibleIn?(symbol: CodeSymbol, path: string): boolean;
  /** Whether a mention is another name, though the resolver follows it to the symbol's value. */
  isAnotherName?(question: Question): boolean;
  /** Settles a mention that the resolver did not. `export` is a use if its file binds the symbol. `previous` and `next` mean what that mention does. */
  judge?(question: Question): "use" | "export" | "previous" | "next" | "possible" | "unrelated" | undefined;
  /** Why this name will not do, given the files that change. */
  objection?(symbol: CodeSymbol, newName: string, paths: string[]): string | undefined;
}

export const lineBefore = (text: string, offset: number): string =>
  text.slice(text.lastIndexOf("\n", offset) + 1, offset);

/** A string such as `"total"`, `"shop.cart:total"` or `"-total"`. */
const PATH_OF_NAMES = /^\w{0,2}["'`]*-?[\p{ID_Continue}.:#$,[\]]+["'`]*$/u;
const QUERY = /\b(select\b.*\bfrom|delete from|update\b.*\bset)\b/is;
/** `#{cart.total}` and `${cart.total}`. */
const EXPRESSION = /[#$]\{/;

/** Whether a string, with its quotes, is of a kind in which a library may look the symbol up. */
export function mayLookUp(string: string, symbol: CodeSymbol): boolean {
  if (PATH_OF_NAMES.test(string)) return true;
  return (symbol.kind === "class" || isMember(symbol)) && (QUERY.test(string) || EXPRESSION.test(string));
}
