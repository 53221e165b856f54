/** Puts the tests that reach a change in order, by their distance, their words and their files. */

import { posix } from "node:path";
import { cached } from "../../base/cached.ts";
import { untilIdle } from "../../base/idle.ts";
import { compareText } from "../../base/order.ts";
import { identifiersIn, termsOf } from "../../index/text/terms.ts";
import type { TestCase } from "../../languages/api/testing/testing.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { isCallable } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { ReachingTest } from "./reach.ts";
import type { Tie } from "./ties.ts";

/** What doubling a trail's cost adds to a score. Far from the change, one more step says little. */
const DOUBLING = 4;
/** What a word of the changed code takes off, by where it comes from, if few of the tests hold it. */
const WORTH = { name: 3, owner: 3, via: 1.5, body: 1 };
/** What a test file's tie to a changed file takes off, if it is as strong as can be. */
const TIE = { name: 9, history: 9, words: 6 };
const IN_TITLE = 1.5;
/** Tests of one file tend to take one path, so each further one is worth less than the first of another file. */
const EACH_FURTHER_IN_FILE = 0.5;

interface Wording {
  title: Set<string>;
  body: Set<string>;
}

const MAX_KNOWN_IDENTIFIERS = 100_000;
const known = untilIdle(new Map<string, string[]>());

function termsIn(text: string): Set<string> {
  if (known.size > MAX_KNOWN_IDENTIFIERS) known.clear();
  const terms = new Set<string>();
  for (const identifier of identifiersIn(text))
    for (const term of cached(known, identifier, () => termsOf(identifier))) terms.add(term);
  return terms;
}

const stemOf = (path: string): string => posix.basename(path).split(".")[0] as string;

/** A file's cases are made anew when it changes, which ends their entries here. */
const wordings = new WeakMap<TestCase, Wording>();

/**
 * Most promising first. Many tests reach a function only on paper, through a branch that they never take. Those that
 * take it tend to share words with it: a test of `format_usage` speaks of usage.
 */
export function inRankOrder(
  project: Project,
  tests: readonly ReachingTest[],
  ties: ReadonlyMap<string, Tie>,
): ReachingTest[] {
  const linesOf = once((path: string) => (project.files.has(path) ? project.read(path) : "").split(/\r\n?|\n/));
  const worded = tests.map((test) => ({ test, ...wordingOf(test, linesOf) }));
  const holders = new Map<string, number>();
  for (const { title, body } of worded)
    for (const term of body.union(title)) holders.set(term, (holders.get(term) ?? 0) + 1);
  const rarityOf = once((term: string) => {
    return Math.log((tests.length + 1) / ((holders.get(term) ?? 0) + 0.5)) / Math.log(tests.length + 2);
  });
  const ownWords = once((origin: CodeSymbol) => wordsOf(project, origin, linesOf));
  const nameWords = once(({ name }: CodeSymbol) => termsIn(name));

  const scored = worded.map(({ test, title, body }) => {
    const worthOf = (term: string) =>
      title.has(term) ? IN_TITLE * rarityOf(term) : body.has(term) ? rarityOf(term) : 0;
    const sum = (terms: Iterable<string>) => [...terms].reduce((total, term) => total + worthOf(term), 0);
    const own = ownWords(test.origin);
    const likeness =
      WORTH.name * sum(own.name) +
      WORTH.owner * sum(own.owner) +
      WORTH.body * Math.sqrt(sum(own.body)) +
      WORTH.via * sum(new Set(test.via.flatMap((symbol) => [...nameWords(symbol)]))) +
      TIE.name * (ties.get(test.file)?.name ?? 0) +
      TIE.history * (ties.get(test.file)?.history ?? 0) +
      TIE.words * (ties.get(test.file)?.words ?? 0);
    // A changed test file has no cost, and so comes first.
    return { test, score: DOUBLING * Math.log2(test.cost) - likeness };
  });

  type Scored = (typeof scored)[number];
  const byScore = (a: Scored, b: Scored) =>
    a.score - b.score || compareText(a.test.file, b.test.file) || a.test.line - b.test.line;
  const earlier = new Map<string, number>();
  for (const entry of scored.sort(byScore)) {
    const count = earlier.get(entry.test.file) ?? 0;
    earlier.set(entry.test.file, count + 1);
    entry.score += count * EACH_FURTHER_IN_FILE;
  }
  return scored.sort(byScore).map(({ test }) => test);
}

function wordingOf({ file, testCase }: ReachingTest, linesOf: (path: string) => string[]): Wording {
  if (!testCase) return { title: termsIn(stemOf(file)), body: new Set() };
  const wording = wordings.get(testCase) ?? {
    title: termsIn([stemOf(file), ...[...testCase.suites, testCase].map(({ name }) => name)].join(" ")),
    body: termsIn(
      linesOf(file)
        .slice(testCase.startLine - 1, testCase.endLine)
        .join("\n"),
    ),
  };
  wordings.set(testCase, wording);
  return wording;
}

function wordsOf(project: Project, origin: CodeSymbol, linesOf: (path: string) => string[]) {
  // A removed symbol has no body left to read.
  const current = project.symbol(origin.id);
  const { name, parent, file, kind, startLine, endLine } = current ?? origin;
  const owner = parent && parent !== file ? project.symbol(parent)?.name : undefined;
  const body =
    current && isCallable({ kind })
      ? linesOf(file)
          .slice(startLine - 1, endLine)
          .join("\n")
      : "";
  return { name: termsIn(name), owner: termsIn(owner ?? ""), body: termsIn(body) };
}

function once<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => cached(values, key, () => compute(key));
}
