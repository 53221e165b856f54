/**
 * The form that every tree-sitter language is reduced to: scopes that bind names, and expressions over those names.
 * Expressions are tuples that point at each other by position, which keeps the stored facts small and a chain linear.
 */
export interface Facts {
  /** The first is the file's own. */
  scopes: ScopeFacts[];
  /** The scopes that have a `key`. */
  shared: number[];
  expressions: Expression[];
  uses: [expression: Ref, source: number, line: number][];
  imports: [expression: Ref, line: number][];
}

/** A position in `Facts.expressions`, or one of the three constants below. */
export type Ref = number;
export const UNKNOWN: Ref = -1;
/** A value whose type is surely not the project's, such as a number. */
export const FOREIGN: Ref = -2;
/** `None`, `nil` and their kin, which say nothing about a variable's type. */
export const NOTHING: Ref = -3;

/** In place of a symbol's position: the file itself. */
export const FILE = -1;

/** What a name is used as. A number is a call with that many arguments. */
export type Want = "type" | "value" | "any" | number;
export const ANY_COUNT = -1;

export type Expression =
  | [kind: "name", name: string, want: Want, scope: number, at: number]
  | [kind: "member", of: Ref, name: string, want: Want, scope: number]
  | [kind: "call", callee: Ref, args: Ref[], typeArguments?: Ref[]]
  /** A mention that calls its subject if that is a method without parameters. */
  | [kind: "read", of: Ref]
  /** A value of the named type. Every type annotation is one of these. */
  | [kind: "instance", type: Ref, args: Ref[]]
  | [kind: "class", instance: Ref]
  | [kind: "super", instance: Ref]
  /** A type of the language itself: a list, a map, a `tuple`, or a `function` with its result and then its parameters. */
  | [kind: "builtin", name: string, args: Ref[]]
  | [kind: "generic", name: string, bound: Ref]
  | [kind: "definition", scope: number]
  | [kind: "namespace", key: string]
  /** What the language's rules make of an import's text. */
  | [kind: "module", specifier: string]
  | [kind: "element", iterated: Ref]
  | [kind: "index", subscripted: Ref]
  | [kind: "part", tuple: Ref, position: number]
  | [kind: "either", options: Ref[]]
  /** A lambda's parameter, typed by the function that the lambda is passed to. */
  | [kind: "parameter", callee: Ref, argument: number, position: number];

/** The position of a `parameter` that stands for a lambda's `this`. */
export const RECEIVER = -1;

/** Languages keep some of these apart, so that one name can mean a method and a field. `data` is never called. */
export type Role = "type" | "function" | "extension" | "value" | "data" | "import";

export interface Binding {
  name: string;
  role: Role;
  value: Ref;
  symbol?: number;
  /** The offset from which it holds. Without one it holds in the whole scope. */
  from?: number;
  /** The end of the branch that it is made in. After that an earlier binding may hold instead. */
  until?: number;
  /** Does not hold at all after `until`. */
  temporary?: boolean;
  /** Gives way to a namesake, as a prototype does to its definition. */
  weak?: boolean;
  /** Cannot be named from another file. */
  private?: boolean;
  arity?: [least: number, most: number];
  /** The type that an extension function or property is for. */
  receiver?: Ref;
}

export interface ScopeFacts {
  /** An `extension` adds members to a type or namespace that is declared elsewhere. */
  kind: "module" | "namespace" | "type" | "extension" | "function" | "block";
  parent?: number;
  symbol?: number;
  bindings: Binding[];
  /** Scopes with one key share their members across files: a package, a reopened class. */
  key?: string;
  /** What an extension, or an extension function, is for. */
  target?: Ref;
  /** Values whose members can be named here without a qualifier: `this`, a wildcard import. */
  opens?: [value: Ref, from: number][];
  /** In the order in which members are looked for. */
  bases?: Ref[];
  /** Types whose members it offers without inheriting from them. */
  delegates?: Ref[];
  /** Values whose members can be named through the type itself. */
  companions?: Ref[];
  typeParameters?: string[];
  parameters?: Ref[];
  returns?: Ref;
}

/** The name under which a constructor is bound where the language gives it none. */
export const CONSTRUCTOR = "<init>";
/** The member of a type, or of its instance, that stands for making a new one. */
export const NEW = "<new>";
/** The most arguments of a variadic function; JSON has no infinity. */
export const MANY = 255;

/** The key of the extensions for any type with this name. */
export const extensionKey = (typeName: string): string => `+${typeName}`;
