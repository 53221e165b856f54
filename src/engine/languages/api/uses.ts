/** What a review needs from a language: what each name in a file stands for, and which mismatches the language rejects. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { CallSyntax, ImportSyntax, Parameter, SyntaxDetail } from "../../model/syntax.ts";

/** One place where code uses a name or imports a module. */
export interface NameUse {
  /** For a module, its specifier. */
  name: string;
  /** Where it stands. */
  at: number;
  /**
   * `declared`: by the project. `outside`: it comes from a library. `missing`: the resolver knows where to look, and
   * nothing there has this name. That is no error by itself, since a builtin or a generated member is missing too.
   */
  state: "declared" | "outside" | "missing" | "unknown";
  /** The ids of the symbols or the file that it means. A variable or an attribute that is no symbol has none. */
  targets: string[];
  /** The id of the type or module in which it is looked up, or the key of a namespace. Nothing for a bare name. */
  owner?: string;
  /** The bases from outside the project of its owner, or of the type around a bare name. */
  outsideBases?: string[];
  /** Its owner may be something else as well, or passes on all the names of a library. */
  isOpen?: boolean;
  /** It is selected from a type and not from an instance, so a call may pass the receiver itself. */
  isOnType?: boolean;
  isCall?: boolean;
  isImport?: boolean;
  isModule?: boolean;
  /** The resolver has seen all that could supply it. */
  isSurelyMissing?: boolean;
}

export interface UseReader {
  /** With `names`, it may leave out the uses of all others. */
  usesIn(path: string, names?: ReadonlySet<string>): NameUse[];
  /** Where a literal that names no type is written for the type that declares `field`, and lacks it. */
  literalsLacking?(path: string, text: string, field: CodeSymbol): number[];
  /** Where a literal of any type has all these keys, and not `lacking`. */
  literalsWith?(path: string, text: string, keys: string[], lacking: string): number[];
}

/** A place that the compiler refuses. `message` continues a sentence about the file. */
export interface Refused {
  at: number;
  message: string;
}

/** Without a rule, the review claims the least. */
export interface Checks {
  /** Names are looked up as the program runs, so any code may add a member, and a subclass may supply one. */
  isDynamic?: boolean;
  /** The method by which a type answers for the members that it lacks. */
  catchAllMethod?: string;
  /** The files in which a call may leave arguments out or add some, and a missing member may be read. */
  lenientFiles?: RegExp;
  /** The record holds all that decides whether arguments fit, so a call can be judged that no earlier version had. */
  judgesNewCalls?: boolean;
  /** Labels are part of a name, so a call with the old ones has no edge to its function. */
  bindsByLabels?: boolean;
  /** The attributes that an element must have, if its component takes a value of this type. */
  requiredAttributes?(type: string): string[];
  ignoresExtraArguments?: boolean;
  /** In `f(g())` all the results of `g` are arguments. */
  spreadsResults?: boolean;
  /** A type in a form that is the same for each way of writing it. */
  plainType?(type: string): string;
  /** A function's defaults may stand in a declaration in another file. */
  hasPrototypes?: boolean;
  /** Named arguments that no parameter takes are passed together, as one more argument. */
  gathersNames?: boolean;
  /** Whether the language has a way to make this call fit that the parameters do not show. `code` is that of the arguments. */
  mayFit?(call: CallSyntax, code: string[], callee: CodeSymbol, parameters: Parameter[]): boolean;
  /** The last names of the decorators that leave a function or class as it is written. Without it, all do. */
  keepsSignature?: RegExp;
  /** Those of a type's decorators that give it members. */
  addsMembers?: RegExp;
  /** What overrides a library's member says so. */
  marksOverrides?: boolean;
  /** An implementation has exactly the parameters of what it implements. */
  hasExactOverrides?: boolean;
  /** An override may take fewer arguments than what it overrides, but cannot need more. */
  overridesMustFit?: boolean;
  /** The word by which a method makes a value of its own type, if the resolver records no use of it. */
  ownTypeWord?: string;
  /** A struct converts to any other with the same fields. */
  convertsByFields?: boolean;
  /** What the file alone shows to be refused. `oldImports` are those of its old version. */
  refusedIn?(text: string, read: SyntaxDetail, oldImports: ImportSyntax[]): Refused[];
  /** For a language in which some fields must be set by every constructor. */
  setFields?: {
    /** Of a field without a value, given its modifiers and tokens, and the tokens of its class. */
    needsValue(words: string[], isDecorated: boolean, classWords: string[]): boolean;
    isConstructor(method: CodeSymbol, type: CodeSymbol): boolean;
    /** Only a setting of the compiler demands it. */
    isOptional?: boolean;
  };
  implementsImplicitly?: boolean;
  /** An override takes the defaults of what it overrides. */
  inheritsDefaults?: boolean;
  /** The keyword by which a class leaves an interface's members to another object. */
  delegatingWord?: string;
  /** A module holds only the names that its files spell. */
  hasClosedModules?: boolean;
  /** The methods that no source declares. With it, a type has only these and what it and its bases declare. */
  impliedMethods?: RegExp;
  /** The words of a file that may make up names or members as it runs. */
  makesNames?: RegExp;
  /** The names that need no import. */
  isBuiltin?(name: string): boolean;
  /** `isBuiltin` knows them all. */
  listsAllBuiltins?: boolean;
  /** Valid code may have brackets that do not pair. */
  hasLoneBrackets?: boolean;
  /** Whether code in `file` may not use the symbol, given its modifiers. Without it, `private` keeps other files out. */
  isHiddenFrom?(file: string, symbol: CodeSymbol, modifiers: string[]): boolean;
  /** A comment that switches the compiler off for its line or the next. */
  silencingComment?: RegExp;
  /** The errors that code names when it expects a use to fail. */
  expectedErrors?: RegExp;
}
