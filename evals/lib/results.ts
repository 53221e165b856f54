import type { Trace } from "./pi.ts";
import type { Rule } from "./rules.ts";

export const ARMS = ["with", "without"] as const;

export interface Run extends Trace {
  scenario: string;
  /** With or without this package. */
  arm: (typeof ARMS)[number];
  prompt: string;
  expected: string;
  checks: { rule: Rule; holds: boolean }[];
}

export interface Live {
  model: string;
  runs: Run[];
  skipped: string[];
}

/** Scores from 0 to 4, or why there are none. */
export type Verdict = { correctness: number; grounding: number; economy: number; reason: string } | { error: string };

export interface Judged {
  model: string;
  /** In the order of the runs. */
  verdicts: Verdict[];
}
