/** Scores answers that name files. */
import { median, oneDecimal, percent } from "./script.ts";

export interface Outcome {
  /** Of the first right file, from 1. */
  rank: number;
  baselineRank: number;
  /** In characters. */
  size: number;
}

export const rankIn = (files: string[], gold: string[]): number =>
  files.findIndex((file) => gold.includes(file)) + 1 || Number.POSITIVE_INFINITY;

/** Shares are in percent. */
export function figuresOf(outcomes: Outcome[]) {
  const within = (top: number, key: "rank" | "baselineRank") =>
    percent(outcomes.filter((item) => item[key] <= top).length, outcomes.length);
  const [first, topFive, baselineTopFive] = [within(1, "rank"), within(5, "rank"), within(5, "baselineRank")];
  const size = Math.round(median(outcomes.map((item) => item.size)));
  const summary =
    `${outcomes.length} tasks: first ${oneDecimal(first)}% (BM25 ${oneDecimal(within(1, "baselineRank"))}), ` +
    `top five ${oneDecimal(topFive)}% (BM25 ${oneDecimal(baselineTopFive)}), median ${size} characters`;
  return { first, topFive, baselineTopFive, size, summary };
}
