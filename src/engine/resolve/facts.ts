import type { Table } from "./packed.ts";

/**
 * The form that every tree-sitter language is reduced to: scopes that bind names, and expressions over those names.
 * They point at each other by position, which keeps a chain of calls linear.
 */
export interface Facts {
  /** The strings of all the tables. */
  strings: string[];
  /** The first is the file's own. */
  scopes: Table<ScopeFacts>;
  /** The scopes that have a `key`. */
  shared: Table<{ key: string; scopes: number[] }>;
  expressions: Table<Recipe>;
  uses: Table<Use>;
  imports: Table<Import>;
  /** The offset of each symbol's name. */
  nameStarts: Table<number>;
}

/** A place that spells a name, at the offset `at` inside the symbol `source`. */
export interface Use {
  value: Ref;
  source: number;
  at: number;
}

export interface Import {
  value: Ref;
  at: number;
  line: number;
}

/** A position in `Facts.expressions`, or one of the three constants below. */
export type Ref = number;
export const UNKNOWN: Ref = -1;
/** A value whose type is surely not the project's, such as a number. */
export const FOREIGN: Ref = -2;
/** The null value, which says nothing about a variable's type. */
export const NOTHING: Ref = -3;

/** In place of a symbol's position: the file itself. */
export const FILE = -1;

/** What a name is used as. A number is a call with that many arguments. */
export type Want = "type" | "value" | "any" | number;
export const ANY_COUNT = -1;

/** Every kind of expression, with its fields in the order in which `Collector.add` takes them. */
const MAKERS = {
  name: (name: string, want: Want, scope: number, at: number) => ({ kind: "name", name, want, scope, at }) as const,
  member: (of: Ref, name: string, want: Want, scope: number) => ({ kind: "member", of, name, want, scope }) as const,
  call: (callee: Ref, args: Ref[], typeArguments?: Ref[]) => ({ kind: "call", callee, args, typeArguments }) as const,
  /** A mention that calls its subject if that is a method without parameters. */
  read: (of: Ref) => ({ kind: "read", of }) as const,
  /** A value of the named type. Every type annotation is one of these. */
  instance: (type: Ref, args: Ref[]) => ({ kind: "instance", type, args }) as const,
  class: (of: Ref) => ({ kind: "class", of }) as const,
  super: (of: Ref) => ({ kind: "super", of }) as const,
  /** A type of the language itself: a list, a map, a `tuple`, or a `function` with its result and then its parameters. */
  builtin: (name: string, args: Ref[]) => ({ kind: "builtin", name, args }) as const,
  generic: (name: string, bound: Ref) => ({ kind: "generic", name, bound }) as const,
  definition: (scope: number) => ({ kind: "definition", scope }) as const,
  namespace: (key: string) => ({ kind: "namespace", key }) as const,
  /** What the language's rules make of an import's text. */
  module: (specifier: string) => ({ kind: "module", specifier }) as const,
  /** What a loop over it gives. */
  element: (of: Ref) => ({ kind: "element", of }) as const,
  /** What a subscript gives. */
  index: (of: Ref) => ({ kind: "index", of }) as const,
  /** An item of a tuple. */
  part: (of: Ref, position: number) => ({ kind: "part", of, position }) as const,
  either: (options: Ref[]) => ({ kind: "either", options }) as const,
  /** A lambda's parameter, typed by the function that the lambda is passed to. */
  parameter: (callee: Ref, argument: number, position: number) =>
    ({ kind: "parameter", callee, argument, position }) as const,
  /** What the language's own `Rules.derivations[rule]` makes of `args`. As a use, it is a mention of `name`. */
  derived: (rule: string, args: Ref[], scope: number, name = "", want: Want = "value") =>
    ({ kind: "derived", rule, args, scope, name, want }) as const,
};

type Makers = typeof MAKERS;
export type Expression = ReturnType<Makers[keyof Makers]>;
/** An expression as it is stored: the arguments that make it. Only `expressionFrom` reads one. */
export type Recipe = { [Kind in keyof Makers]: [Kind, ...Parameters<Makers[Kind]>] }[keyof Makers];

export function expressionFrom(recipe: Recipe): Expression {
  return (MAKERS[recipe[0]] as (...fields: unknown[]) => Expression)(...recipe.slice(1));
}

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
  arity?: { least: number; most: number };
  /** The type that an extension function or property is for. */
  receiver?: Ref;
}

export interface Opening {
  value: Ref;
  /** The offset from which it holds. */
  from: number;
}

export interface ScopeFacts {
  /** Tells the scope from the file's others, and survives edits elsewhere. It is given when the file has been read. */
  address?: number;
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
  opens?: Opening[];
  /** What a namespace imports can be named through it. This always holds for a module. */
  exportsImports?: boolean;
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
/** The derivation that chooses among overloads. Its first argument is the callee. */
export const OVERLOAD = "overload";
/** The key of the scopes that bind each stored function under the name of where it is stored, which is its `receiver`. */
export const STORED = "stored functions";
/** The most arguments of a variadic function; JSON has no infinity. */
export const MANY = 255;

/** The key of the extensions for any type with this name. */
export const extensionKey = (typeName: string): string => `+${typeName}`;
