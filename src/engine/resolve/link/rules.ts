import type { Link, Selection } from "../../languages/api/language.ts";
import type { Ref, Role, Want } from "../facts.ts";
import type { Library } from "./library.ts";
import type { Resolver } from "./resolver.ts";
import type { Entry, Scope, SourceFile } from "./source-file.ts";
import type { Value } from "./values.ts";

/** A name being looked for. */
export interface Query {
  name: string;
  want: Want;
  /** The scope in which the name stands. */
  from: Scope;
  /** Asks for an extension function that accepts this receiver. */
  extending?: Value;
  /** Passes over the declarations that it refuses, in whichever scope they are. */
  accepts?(entry: Entry): boolean;
}

/** Works out a `derived` expression. `args` are in the file of `query.from`, and not yet evaluated. */
export type Derivation = (resolver: Resolver, args: Ref[], query: Query) => Value;

/**
 * How one language differs from the resolution that all share. An expression is worked out by the rules of its own file.
 * Whatever rules remember from one file to the next must go through `Lookups.memo`.
 */
export interface Rules {
  /** `unbound` gives what the file imports, and nothing else. */
  bindsImportsLate?: boolean;
  /** Which bindings a use can mean, best first. Without it, any. */
  roles?: Record<"type" | "value" | "call", Role[]>;
  /** Variables take the type of what was assigned last, and an object may have members that its class does not show. */
  dynamic?: boolean;
  /** A function that cannot take the arguments is passed over for an inherited or outer namesake. */
  overloadsAcrossScopes?: boolean;
  /** Files reach each other without naming a file, so any certain use of another file counts as an import. */
  impliedImports?: boolean;
  /** Naming a method that has no parameters calls it. */
  callsWithoutParentheses?: boolean;
  /** One variable may be declared for the files that use it, and again where it gets its value. */
  redeclaresVariables?: boolean;
  /** The nearest embedded type wins, not the first. */
  shallowestMemberWins?: boolean;
  /** Without it, calling a type converts a value and is no call. */
  constructorName?: string;
  /** The method by which a function in a variable can also be called. */
  invokeMethod?: string;
  /** The method that a subscript calls. */
  indexMethod?: string;
  library?: Library;
  derivations?: Record<string, Derivation>;

  module?(specifier: string, from: SourceFile): Value;
  /** The meaning of a name that no scope binds. Without it, something foreign. */
  unbound?(resolver: Resolver, query: Query): Value | undefined;
  /** Replaces the look-up of a member, where it gives a value. */
  member?(resolver: Resolver, owner: Value, query: Query): Value | undefined;
  /** The meaning of a member that `owner` does not declare. */
  missingMember?(resolver: Resolver, owner: Value, query: Query): Value | undefined;
  /** Chooses among declarations from several files. Without it, the nearest file wins. */
  choose?(entries: Entry[], query: Query): { entries: Entry[]; certain: boolean };
  /** Whether these are one declaration, written once for each configuration of the build. A use then binds to all. */
  areTwins?(resolver: Resolver, options: Value[]): boolean;
  /** `choose` would accept any lone declaration that is not private, so it need not be asked. */
  choosesOnlyAmongSeveral?: boolean;
  /** What runs when `value`, which is no function, is called. */
  invoked?(resolver: Resolver, value: Value, query: Query): Value | undefined;
  /** Replaces the `overrides` edges that follow from declared bases. */
  implementations?(resolver: Resolver, file: SourceFile, only?: Selection): Link[];
}
