/**
 * What ties a test file to a changed file apart from the graph: their names, how often they changed together, and the
 * words of the edit. They hold in any framework, also where a test gets at the code through a string or a convention.
 */
import { posix } from "node:path";
import { cached } from "../../base/cached.ts";
import type { Commit } from "../../git/commit-log.ts";
import { identifiersIn, stem, termsOf, wordsOf } from "../../index/text/terms.ts";
import { isTestFile } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";

/** What a word counts for in the file's own name, in its folder's, and further out. */
const WEIGHT_BY_DEPTH = [1, 0.5, 0.25];
const SAYS_NOTHING = /^(test|spec|unit|e2e|it)$/;
/** A commit counts half as much as the one that is so many commits of the same file newer. */
const HALF_LIFE = 15;
/** In a sweep of more files, the first ones stand for all. */
const MAX_CHANGED = 50;
const MAX_LINES = 500;
const MAX_WORDS = 150;

/** Each strength runs from 0 to 1. */
export interface Tie {
  name: number;
  history: number;
  words: number;
  /** The changed file with the most similar name. */
  namedLike?: string;
  /** The changed file that it changed with most. */
  changedWith?: string;
}

type Vector = Map<string, number>;

const vectorsByScan = new WeakMap<readonly string[], (path: string) => Vector>();

/** By test file. */
export function tiesTo(
  project: Project,
  changed: readonly string[],
  commits: readonly Commit[],
  editedLines: readonly string[] = [],
): Map<string, Tie> {
  const ties = new Map<string, Tie>();
  const tieOf = (test: string) => cached(ties, test, () => ({ name: 0, history: 0, words: 0 }));
  const tests = new Set(project.files.keys().filter(isTestFile));
  const vectorOf = vectorsByScan.get(project.allPaths) ?? pathVectors(project);
  vectorsByScan.set(project.allPaths, vectorOf);
  for (const source of changed.filter((path) => !tests.has(path)).slice(0, MAX_CHANGED)) {
    const own = vectorOf(source);
    for (const test of tests) {
      const other = vectorOf(test);
      // Squared, so that a shared folder alone counts for little.
      const name = [...own].reduce((sum, [word, weight]) => sum + weight * (other.get(word) ?? 0), 0) ** 2;
      if (name > (ties.get(test)?.name ?? 0)) Object.assign(tieOf(test), { name, namedLike: source });
    }
    for (const [test, history] of companionsOf(source, commits, tests)) {
      if (history > tieOf(test).history) Object.assign(tieOf(test), { history, changedWith: source });
    }
  }
  for (const [test, words] of sharesOfWords(project, editedLines, tests)) tieOf(test).words = words;
  return ties;
}

/** How much of the edit's wording each test holds, beside the test that holds most. A word that few tests hold counts more. */
function sharesOfWords(project: Project, lines: readonly string[], tests: ReadonlySet<string>): Map<string, number> {
  const names = new Set(lines.slice(0, MAX_LINES).flatMap(identifiersIn));
  // The last term is the whole name.
  const terms = new Set([...names].slice(0, MAX_WORDS).flatMap((name) => termsOf(name).slice(-1)));
  const files = terms.size > 0 ? project.text.files() : undefined;
  const sums = new Map<string, number>();
  for (const term of terms) {
    const paths = project.text.postings(term).flatMap(({ keys }) => keys.map((key) => files?.get(key)?.path ?? ""));
    const holders = paths.filter((path) => tests.has(path));
    const rarity = Math.log((tests.size + 1) / (holders.length + 0.5));
    for (const test of holders) sums.set(test, (sums.get(test) ?? 0) + rarity);
  }
  const most = sums.values().reduce((a, b) => Math.max(a, b), 0);
  return new Map([...sums].map(([test, sum]) => [test, sum / most]));
}

function wordsOfPath(path: string): Vector {
  const words: Vector = new Map();
  const parts = path.slice(0, path.length - posix.extname(path).length).split("/");
  for (const [depth, part] of parts.reverse().entries()) {
    const weight = WEIGHT_BY_DEPTH[Math.min(depth, WEIGHT_BY_DEPTH.length - 1)] as number;
    for (const word of identifiersIn(part).flatMap(wordsOf).map(stem))
      if (!SAYS_NOTHING.test(word) && !words.has(word)) words.set(word, weight);
  }
  return words;
}

/** A path's words as a vector of length 1, in which a word counts the less the more of the project's paths hold it. */
function pathVectors({ files }: Project): (path: string) => Vector {
  const holders = new Map<string, number>();
  for (const path of files.keys())
    for (const word of wordsOfPath(path).keys()) holders.set(word, (holders.get(word) ?? 0) + 1);
  const total = files.size;
  const known = new Map<string, Vector>();
  return (path) =>
    cached(known, path, () => {
      const rarityOf = (word: string) => Math.log(1 + total / (holders.get(word) ?? 1));
      const weights = [...wordsOfPath(path)].map(([word, weight]) => [word, weight * rarityOf(word)] as const);
      const length = Math.hypot(...weights.map(([, weight]) => weight));
      return new Map(weights.map(([word, weight]) => [word, weight / length]));
    });
}

/** For each test, the root of its share in the commits that changed `source` and some test. */
function companionsOf(source: string, commits: readonly Commit[], tests: ReadonlySet<string>): Map<string, number> {
  // The oldest may be the one that began the project, which ties nothing.
  const together = commits
    .slice(0, -1)
    .filter(({ paths }) => paths.includes(source))
    .map(({ paths }) => paths.filter((path) => tests.has(path)))
    .filter((changed) => changed.length > 0);
  const weights = new Map<string, number>();
  // One commit alone is no habit.
  let total = 1;
  for (const [age, changed] of together.entries()) {
    const weight = 0.5 ** (age / HALF_LIFE);
    total += weight;
    for (const test of changed) weights.set(test, (weights.get(test) ?? 0) + weight / Math.sqrt(changed.length));
  }
  return new Map([...weights].map(([test, weight]) => [test, Math.sqrt(weight / total)]));
}
