/** What past commits tell about a question: which of its words lead to code, and which files such tasks changed. */
import { cached } from "../../base/cached.ts";
import { folderOf } from "../../base/folders.ts";
import type { Commit } from "../../git/commit-log.ts";
import { rarityAmong, saturate } from "./bm25.ts";
import { termsIn } from "./plain-text.ts";
import type { Concept } from "./question.ts";

/** A file with this many commits is neither favoured nor discounted for their number. */
const USUAL_COMMITS = 8;
/** A change that is this many commits old is no longer recent. */
const LONG_AGO = 1000;
/** How often a subject's word is in the changed files, and for how many commits that guess counts. */
const USUAL_HOLDING = { share: 0.6, commits: 2 };

export interface HistoryClues {
  /** BM25 over the subjects of the commits that changed it. */
  pastWords: number;
  /** Its folder's share of the commits that were described in the question's words. */
  pastFolder: number;
  /** From 1 for a file of the latest commit, down to 0. */
  recent: number;
}

const indexes = new WeakMap<readonly Commit[], History>();

export function historyOf(commits: readonly Commit[]): History {
  const history = indexes.get(commits) ?? new History(commits);
  indexes.set(commits, history);
  return history;
}

export class History {
  readonly #size: number;
  readonly #byTerm = new Map<string, Commit[]>();
  /** `age` counts the commits since its last change. */
  readonly #byPath = new Map<string, { age: number; commits: number }>();

  constructor(commits: readonly Commit[]) {
    this.#size = commits.length;
    const termsOfWords = new Map<string, string[]>();
    for (const [age, commit] of commits.entries()) {
      const terms = commit.subject.split(" ").flatMap((word) => cached(termsOfWords, word, () => termsIn(word)));
      for (const term of new Set(terms)) cached(this.#byTerm, term, () => []).push(commit);
      for (const path of commit.paths) cached(this.#byPath, path, () => ({ age, commits: 0 })).commits++;
    }
  }

  knows(path: string): boolean {
    return this.#byPath.has(path);
  }

  /**
   * Around 1. Subjects that say `invoice` change files that say it too, and those that say `tidy` do not. `holds` gives
   * nothing for a file that should not be counted.
   */
  trustIn(term: string, holds: (path: string) => boolean | undefined): number {
    let commits = USUAL_HOLDING.commits;
    let holding = commits * USUAL_HOLDING.share;
    for (const { paths } of this.#byTerm.get(term) ?? []) {
      const verdicts = paths.map(holds).filter((verdict) => verdict !== undefined);
      if (verdicts.length === 0) continue;
      commits++;
      holding += verdicts.filter(Boolean).length / verdicts.length;
    }
    return 1 + holding / commits - USUAL_HOLDING.share;
  }

  cluesFor(concepts: readonly Concept[]): (path: string) => HistoryClues {
    const ofFiles = new Map<string, number>();
    const ofCommits = new Map<Commit, number>();
    for (const { term, weight } of concepts) {
      const commits = this.#byTerm.get(term) ?? [];
      const score = weight * rarityAmong(this.#size, commits.length);
      const counts = new Map<string, number>();
      for (const commit of commits) {
        add(ofCommits, commit, score);
        for (const path of commit.paths) add(counts, path, 1 / Math.sqrt(commit.paths.length));
      }
      for (const [path, count] of counts) {
        const busyness = (1 + (this.#byPath.get(path)?.commits ?? 0) / USUAL_COMMITS) / 2;
        add(ofFiles, path, score * saturate(count / busyness, 1));
      }
    }
    const ofFolders = sharesOfFolders(ofCommits);
    return (path) => ({
      pastWords: ofFiles.get(path) ?? 0,
      pastFolder: ofFolders.get(folderOf(path)) ?? 0,
      recent: Math.max(0, 1 - Math.log1p(this.#byPath.get(path)?.age ?? LONG_AGO) / Math.log1p(LONG_AGO)),
    });
  }
}

function sharesOfFolders(scores: ReadonlyMap<Commit, number>): Map<string, number> {
  const best = Math.max(...scores.values());
  const votes = [...scores].map(([{ paths }, score]) => ({ paths, vote: (score / best) ** 2 }));
  // One commit alone may be chance, so it does not get the whole share.
  const total = votes.reduce((sum, { vote }) => sum + vote, 0.5);
  const shares = new Map<string, number>();
  for (const { paths, vote } of votes)
    for (const folder of new Set(paths.map(folderOf))) add(shares, folder, vote / total);
  return shares;
}

function add<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}
