/** A call that a framework makes and the language does not bind, as of a function that is named as a callback. */

import type { Syntax } from "../syntax/tree-sitter/node.ts";
import type { Collector } from "./extract/collector.ts";
import { ANY_COUNT, type Ref } from "./facts.ts";
import type { Derivation } from "./link/rules.ts";
import { ANY_CALLABLE, optionsOf, UNKNOWN_VALUE, union } from "./link/values.ts";

/** Gives the call's result. The language's rules must have `possibly` among their derivations. */
export const callPossibly = (file: Collector, callee: Ref, at: Syntax): Ref =>
  file.add("call", file.use(file.derive("possibly", [callee], at.text, ANY_COUNT), at), []);

/** `controller.update`: a receiver of unknown class whose name says that it may be one that a framework calls. */
export function callOnController(file: Collector, written: Syntax | undefined, receiver: Ref, name: Syntax): void {
  if (!written || !/controller\W*(class\W*)?$/i.test(written.text.slice(-40))) return;
  file.use(file.derive("onController", [file.select(receiver, name.text, ANY_COUNT)], name.text, ANY_COUNT), name);
}

export const onController: Derivation = (resolver, [callee], { from }) =>
  optionsOf(resolver.evaluate(from.file, callee)).some((option) => option.kind === "unknown" && option.reaches)
    ? ANY_CALLABLE
    : UNKNOWN_VALUE;

export const possibly: Derivation = (resolver, [callee], { from }) =>
  union([...optionsOf(resolver.evaluate(from.file, callee)).filter((option) => "scope" in option), UNKNOWN_VALUE]);
