/**
 *     Decoder().decode(data)
 *
 * For languages without `new`: a call of a library's type gives an object of that type, and none of the project's.
 */
import type { Derivation } from "./rules.ts";
import { foreignValue } from "./values.ts";

/** Takes a callee whose name begins with a capital, and the call of it. `wrappers` are the types that hold what they are given. */
export const madeUnless =
  (wrappers: RegExp): Derivation =>
  (resolver, [callee, call], { from }) => {
    const type = resolver.evaluate(from.file, callee);
    const isPlain = type.kind === "foreign" && !type.receiver && !wrappers.test(type.name);
    return isPlain ? foreignValue(type.name) : resolver.evaluate(from.file, call);
  };
