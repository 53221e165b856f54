import type { Commit } from "../../git/commit-log.ts";
import { identifiersIn, termsOf } from "../../index/text/terms.ts";
import type { Concept } from "./question.ts";
import { rarityAmong } from "./score-files.ts";

/** Matching commits of this much rarity are full evidence. */
const FULL_MATCH = 10;
/** Each commit of a file counts this much of the next better one. */
const FADING = 0.5;
const OFTEN = 30;

/** What past commits say about a file, each from 0 to 1. */
export interface HistoryClues {
  /** Commits that changed it were described in the question's words. */
  pastWords: number;
  /** It changed together with the file that matches best. */
  changedTogether: number;
  /** It changes often. */
  churn: number;
}

const indexes = new WeakMap<readonly Commit[], Record<"byTerm" | "byPath", Map<string, Commit[]>>>();

function indexOf(commits: readonly Commit[]) {
  const groupBy = (keysOf: (commit: Commit) => string[]) => {
    const groups = new Map<string, Commit[]>();
    for (const commit of commits)
      for (const key of new Set(keysOf(commit))) if (!groups.get(key)?.push(commit)) groups.set(key, [commit]);
    return groups;
  };
  const index = indexes.get(commits) ?? {
    byTerm: groupBy(({ subject }) => identifiersIn(subject).flatMap(termsOf)),
    byPath: groupBy(({ paths }) => paths),
  };
  indexes.set(commits, index);
  return index;
}

export function historyClues(commits: readonly Commit[], concepts: readonly Concept[], bestPath = "") {
  const { byTerm, byPath } = indexOf(commits);
  const scores = new Map<Commit, number>();
  for (const { term, weight } of concepts) {
    const holders = byTerm.get(term) ?? [];
    const score = weight * rarityAmong(commits.length, holders.length);
    for (const commit of holders) scores.set(commit, (scores.get(commit) ?? 0) + score);
  }
  const ofBest = new Set(byPath.get(bestPath));

  return (path: string): HistoryClues => {
    const own = byPath.get(path) ?? [];
    const matches = own
      .map((commit) => (scores.get(commit) ?? 0) / Math.sqrt(commit.paths.length))
      .sort((a, b) => b - a);
    return {
      pastWords: Math.min(1, matches.reduce((sum, score, better) => sum + score * FADING ** better, 0) / FULL_MATCH),
      // One shared commit is chance, so the share starts low.
      changedTogether: own.filter((commit) => ofBest.has(commit)).length / (ofBest.size + 2),
      churn: Math.min(1, Math.log1p(own.length) / Math.log1p(OFTEN)),
    };
  };
}
