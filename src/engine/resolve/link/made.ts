/**
 *     Decoder().decode(data)
 *
 * For languages without `new`: a call of a library's type gives an object of that type, and none of the project's.
 */
import type { Derivation } from "./rules.ts";
import { foreignValue } from "./values.ts";

/** These hold what they are given. */
const WRAPPERS = /(Array|List|Set|Map|Dictionary|Queue|Optional|Task|Future|Stream|Completer|Controller)$/;

/** Takes a callee whose name begins with a capital, and the call of it. */
export const made: Derivation = (resolver, [callee, call], { from }) => {
  const type = resolver.evaluate(from.file, callee);
  const isPlain = type.kind === "foreign" && !type.receiver && !WRAPPERS.test(type.name);
  return isPlain ? foreignValue(type.name) : resolver.evaluate(from.file, call);
};
