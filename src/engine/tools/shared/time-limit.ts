import { createContext, Script } from "node:vm";
import { Refusal } from "../../base/refusal.ts";

/**
 * Runs `work`, which matches a caller's pattern, and refuses with `advice` if it overruns. A script's timeout is the
 * one way to stop a running regular expression without ending its thread.
 */
export function withinTime<Result>(milliseconds: number, advice: string, work: () => Result): Result {
  try {
    return new Script("work()").runInContext(createContext({ work }), { timeout: milliseconds });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Refusal("timed_out", "pattern_too_slow", advice);
  }
}
