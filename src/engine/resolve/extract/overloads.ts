/** `shelf.pick(4)` and `shelf.pick("atlas")`: calls whose target depends on the types of their arguments. */

import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { CONSTRUCTOR, NEW, OVERLOAD, type Ref, UNKNOWN } from "../facts.ts";
import { callWith } from "./calls.ts";
import type { Collector } from "./collector.ts";

export interface Arguments {
  given: Syntax[];
  typeArguments?: Syntax[];
  /** How many of them go to the parameters in order. A named argument does not, nor those after it. */
  positional?: number;
}

/** Like `callWith`. `callee` is what was read last; if that made it a use, the chosen overload takes its place. */
export function callOverloaded(file: Collector, callee: Ref, { given, typeArguments, positional }: Arguments): Ref {
  const [use, mention] = [file.facts.uses.at(-1), file.expression(callee)];
  const call = callWith(file, callee, given, typeArguments);
  const read = file.expression(call);
  if (given.length === 0 || use?.value !== callee || read?.kind !== "call") return call;
  if (mention?.kind !== "name" && mention?.kind !== "member") return call;
  const typed = read.args.map((value, index) => (index < (positional ?? Infinity) ? value : UNKNOWN));
  use.value = file.derive(OVERLOAD, [callee, ...typed], mention.name, given.length);
  return file.add("call", use.value, read.args, read.typeArguments);
}

/** Like `construct`. `at` spells the type's name. */
export function constructOverloaded(file: Collector, type: Ref, call: Arguments, at: Syntax): Ref {
  const count = call.given.length;
  // This reaches the class, and its constructor where the count of arguments decides.
  file.use(file.select(type, NEW, count), at);
  if (count > 0) callOverloaded(file, file.use(file.select(type, CONSTRUCTOR, count), at), call);
  return type;
}
