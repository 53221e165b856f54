import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Trace } from "./pi.ts";

/** A text is a regular expression. A call is matched as its name, a space and its JSON arguments. */
export type Rule =
  | { answer: string }
  | { first: string }
  | { calls: string }
  | { avoids: string }
  | { maxCalls: number }
  | { file: string; holds: string }
  | { file: string; lacks: string };

/** `root` is the project as the run left it. */
export function holds(rule: Rule, trace: Trace, root: string): boolean {
  const calls = trace.calls.map(({ name, args }) => `${name} ${JSON.stringify(args)}`);
  const anyMatches = (pattern: string, texts: string[]) => texts.some((text) => new RegExp(pattern, "i").test(text));
  if ("answer" in rule) return anyMatches(rule.answer, [trace.answer]);
  if ("first" in rule) return anyMatches(rule.first, calls.slice(0, 1));
  if ("calls" in rule) return anyMatches(rule.calls, calls);
  if ("avoids" in rule) return !anyMatches(rule.avoids, calls);
  if ("file" in rule) {
    if (!existsSync(join(root, rule.file))) return false;
    const text = readFileSync(join(root, rule.file), "utf8");
    return "holds" in rule ? anyMatches(rule.holds, [text]) : !anyMatches(rule.lacks, [text]);
  }
  return calls.length <= rule.maxCalls;
}
