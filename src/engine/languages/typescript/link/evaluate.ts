/** The two questions about a term, each answered once by the program's rules: what is its type, and what does it name? */

import { Lazy } from "../../../resolve/memo/lazy.ts";
import type { Meaning, Node } from "./node.ts";
import { type Type, UNKNOWN_TYPE } from "./types.ts";

export const NO_MEANING: Meaning = { declarations: [] };

/** The type of an expression, or the type that a type's term denotes, with its type parameters still unbound. */
export function typeOf(node: Node): Type {
  node.type ??= new Lazy(UNKNOWN_TYPE, node.unit.program.rules.type, node);
  return node.type.get();
}

/** The declarations that a name stands for, seen through imports, exports and copies. */
export function meaningOf(node: Node): Meaning {
  switch (node.kind) {
    case "binding":
    case "global":
    case "module":
    case "required":
    case "qualified":
    case "member":
    case "forward":
    case "copy":
    case "narrowed":
      node.meaning ??= new Lazy(NO_MEANING, node.unit.program.rules.meaning, node);
      return node.meaning.get();
    default:
      return { declarations: [node] };
  }
}

export const declarationsOf = (node: Node): readonly Node[] => meaningOf(node).declarations;
