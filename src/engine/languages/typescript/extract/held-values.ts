import type { Node } from "oxc-parser";
import type { SymbolKind } from "../../../model/graph.ts";
import type { Ref } from "../terms.ts";
import { readFunctionExpression } from "./functions.ts";
import type { NodePlace, Self } from "./place.ts";
import { isProcedure } from "./procedures.ts";
import { store } from "./stores.ts";
import { isFunction, unwrap } from "./syntax.ts";

/** The kind of symbol that a variable or member is because of its value, if any. */
export function kindOfValue(value: Node | null | undefined, functionKind: SymbolKind): SymbolKind | undefined {
  const node = value && unwrap(value);
  if (node?.type === "ClassExpression") return "class";
  return node && (isFunction(node) || isProcedure(node)) ? functionKind : undefined;
}

/** Reads the value of a variable or member. If that has a symbol, it stands for a function or class expression too. */
export function readHeldValue(value: Node, declaration: Ref, outer: NodePlace, expected: Ref, self?: Self): Ref {
  const { file } = outer;
  const owner = file.symbolOf(declaration);
  const at = owner ? { ...outer, owner } : outer;
  if (owner) file.holders.set(unwrap(value), declaration);
  if (isFunction(value)) return readFunctionExpression(value, at, expected, self);
  const held = file.read.expression(value, at, expected);
  store(file, declaration, held);
  return held;
}
