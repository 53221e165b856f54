import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { NEW, type Ref, UNKNOWN } from "../facts.ts";
import type { Collector } from "./collector.ts";

const passedTo = new WeakMap<Syntax, { callee: Ref; argument: number }>();

/** Notes that `node` is an argument, so that a lambda can take its types from the callee. -1 is the last one. */
export function pass(node: Syntax, callee: Ref, argument: number): void {
  passedTo.set(node, { callee, argument });
}

export function callWith(file: Collector, callee: Ref, given: Syntax[], typeArguments: Syntax[] = []): Ref {
  for (const [index, node] of given.entries()) if (!passedTo.has(node)) pass(node, callee, index);
  return file.add("call", callee, file.visitAll(given), file.visitAll(typeArguments, "type"));
}

/** A call of the constructor of `type`, whose value is `type` as it was written. */
export function construct(file: Collector, type: Ref, given: Syntax[], at: Syntax): Ref {
  file.use(file.select(type, NEW, given.length), at);
  file.visitAll(given);
  return type;
}

/** The type of a lambda's parameter that has no annotation. */
export function impliedParameter(file: Collector, lambda: Syntax, position: number): Ref {
  const place = passedTo.get(lambda);
  return place ? file.add("parameter", place.callee, place.argument, position) : UNKNOWN;
}
