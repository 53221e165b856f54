import type { Node } from "oxc-parser";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Ref } from "../terms.ts";
import type { Narrowing } from "./narrowing.ts";
import type { Scope } from "./scope.ts";
import type { Writer } from "./writer.ts";

/** What surrounds the node that is being read. */
export interface NodePlace {
  file: Writer;
  scope: Scope;
  /** The innermost symbol. */
  owner?: CodeSymbol;
  /** Whether variables here are members of a module or namespace, and so are symbols. */
  isTopLevel: boolean;
  /** In a declaration file or under `declare`, where everything is exported unless exports are listed. */
  isAmbient?: boolean;
  self?: Self;
  /** The enclosing function's returned values so far, and the type expected of them. */
  returns?: { values: Ref[]; expected: Ref };
  narrowing?: Narrowing;
  /** Where `infer T` declares its type parameter. */
  inferred?: { scope: Scope; parameters: Ref[] };
}

/** The meanings of `this` and `super`. */
export interface Self {
  value: Ref;
  base?: Ref;
  superclass?: Ref;
  /** The members that `this.x = y` adds to. */
  members?: Ref[];
}

export const inNewScope = (at: NodePlace): NodePlace => ({ ...at, scope: at.scope.child() });

/** Syntax nests in every direction, so the parts of the walk reach these through the file and not by imports. */
export interface Readers {
  expression(node: Node, at: NodePlace, expected?: Ref): Ref;
  type(node: Node, at: NodePlace): Ref;
  /** The statements of a function. */
  body(statements: readonly Node[], at: NodePlace): void;
  /** The statements of a namespace. */
  module(statements: readonly Node[], at: NodePlace, exports: Ref[]): void;
}

/** Places are copied at every function and block, which is quick only if all of them have the same fields. */
export const placeAtTop = (file: Writer, scope: Scope, isAmbient = false): NodePlace => ({
  file,
  scope,
  owner: undefined,
  isTopLevel: true,
  isAmbient,
  self: undefined,
  returns: undefined,
  narrowing: undefined,
  inferred: undefined,
});
