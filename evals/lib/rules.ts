import type { Trace } from "./pi.ts";

/** A text is a regular expression. A call is matched as its name, a space and its JSON arguments. */
export type Rule =
  { answer: string } | { first: string } | { calls: string } | { avoids: string } | { maxCalls: number };

export function holds(rule: Rule, trace: Trace): boolean {
  const calls = trace.calls.map(({ name, args }) => `${name} ${JSON.stringify(args)}`);
  const anyMatches = (pattern: string, texts: string[]) => texts.some((text) => new RegExp(pattern, "i").test(text));
  if ("answer" in rule) return anyMatches(rule.answer, [trace.answer]);
  if ("first" in rule) return anyMatches(rule.first, calls.slice(0, 1));
  if ("calls" in rule) return anyMatches(rule.calls, calls);
  if ("avoids" in rule) return !anyMatches(rule.avoids, calls);
  return calls.length <= rule.maxCalls;
}
