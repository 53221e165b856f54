/** Every number that ranking weighs evidence with. docs/benchmarks.md tells how they were chosen. */

/** Beside a word of the task's first line, which weighs 1. */
export const WORDS = {
  partOfIdentifier: 0.5,
  adjacentWords: 0.4,
  prefix: 0.4,
  synonym: 0.25,
  /** `fix`, `support`: what is to be done, and not to what. */
  aboutTheChange: 0.25,
  /** A plain word as the name of a symbol. */
  plainName: 0.15,
  bodyProse: 0.15,
  bodyCode: 0.3,
  /** Added each time that the mentions of a word double. */
  repeat: 0.3,
};

/** BM25's `k1` and `b`, and what a term counts for in a name, beside 1 in the code. */
export const FILES = { k1: 2, b: 0.5, path: 4, declared: 1 };
export const PASSAGES = { k1: 1.2, b: 0.5, name: 3, comment: 0.6 };

/** Each kind of evidence lies between 0 and 1. A symbol's score is their weighted sum. */
export const EVIDENCE = {
  // About the symbol.
  passage: 0.35,
  phrase: 0.4,
  named: 0.6,
  frame: 2.2,
  // About its file.
  file: 1,
  wordPairs: 0.3,
  pathWords: 0.3,
  fileName: 0.2,
  folderName: 0.2,
  scope: 0.6,
  pathGiven: 0.9,
  tested: 0.2,
  size: 0.45,
  // About its history.
  pastWords: 0.35,
  pastFolder: 0.15,
  recent: 0.25,
};

export type Evidence = typeof EVIDENCE;

const KINDS_OF_EVIDENCE = Object.keys(EVIDENCE) as (keyof Evidence)[];

export const sumOf = (evidence: Partial<Evidence>): number =>
  KINDS_OF_EVIDENCE.reduce((sum, kind) => sum + EVIDENCE[kind] * (evidence[kind] ?? 0), 0);

/** Factors on a score. */
export const PRIORS = {
  test: 0.4,
  wantedTest: 1.2,
  wantedSetting: 1.2,
  wantedValue: 0.7,
  periphery: 0.5,
  data: 0.5,
  generated: 0.5,
  aside: 0.8,
};

/** The most that being used by a good match adds, and the factor for each better symbol of the same file or name. */
export const SELECTION = { lift: 0.12, liftByTest: 0.15, sameFile: 0.75, sameName: 0.95 };
