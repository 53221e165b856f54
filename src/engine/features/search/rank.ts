import { compareText } from "../../base/order.ts";
import { stem } from "../../index/text/terms.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { type Candidate, gatherEvidence, type Search } from "./evidence.ts";
import { forwardsTo } from "./facades.ts";
import { symbolsCalled } from "./names.ts";
import { subjectOf } from "./path-clues.ts";
import { filePrior, symbolPrior } from "./priors.ts";
import { parseQuestion, type Question } from "./question.ts";
import { sumOf } from "./weights.ts";

const DEFAULT_FILES = 40;
/** Added for the declarations of a name that is the whole question, which puts them above all else. */
const ONLY_NAME = 20;
/** How many of the best symbols may be facades. */
const FACADES = 2;
const JUST_ABOVE = 1.05;
/** A match is strong when one of the best symbols holds this share of the question's subject, or is pointed at. */
const STRONG = { among: 5, coverage: 0.45, pointer: 0.5 };

export interface RankedSymbol {
  symbol: CodeSymbol;
  score: number;
}

export interface Ranking {
  /** Best first. A file's own node stands for its top-level code. */
  ranked: RankedSymbol[];
  /** How many symbols hold any of the question's terms, in the files that were read. */
  total: number;
  /** How many files hold a term too, but scored too low to be read. */
  unreadFiles: number;
  isStrong: boolean;
  asksForTests: boolean;
  asksForValue: boolean;
  /** How telling each of those terms is. */
  terms: ReadonlyMap<string, number>;
}

export interface RankOptions extends Pick<Search, "within" | "commits"> {
  /** How many of the best files to look into. */
  files?: number;
  /** How many of the ranked symbols will be shown, when that is fewer than the limit. */
  shown?: number;
  /** Names or phrases that matter most. */
  anchors?: readonly string[];
}

export const byScore = (a: RankedSymbol, b: RankedSymbol): number =>
  b.score - a.score || compareText(a.symbol.id, b.symbol.id);

/** The symbols that best match a question in plain words. It needs no edges. */
export function rankSymbols(project: Project, text: string, limit: number, options: RankOptions = {}): Ranking {
  const question = parseQuestion(text, options.anchors ?? [], (word) => hasNamesake(project, word));
  const search = { files: DEFAULT_FILES, shown: limit, ...options };
  const { candidates, concepts, total, unreadFiles } = gatherEvidence(project, question, search);
  const weighed = weigh(project, question, candidates);
  const declared = question.onlyName ? symbolsCalled(project, question.onlyName) : [];
  const first = declared.filter(({ file }) => options.within?.(file) ?? true);
  const ranked = putFirst(first, weighed, question);

  const terms = new Map<string, number>();
  for (const { variants, weight, rarity } of concepts)
    for (const [term, share] of variants) terms.set(term, Math.max(terms.get(term) ?? 0, share * weight * rarity));
  return {
    ranked: ranked.slice(0, limit),
    total: Math.max(total, ranked.length),
    unreadFiles,
    isStrong: first.length > 0 || weighed.slice(0, STRONG.among).some(isConvincing),
    asksForTests: question.asksForTests,
    asksForValue: question.asksForValue,
    terms,
  };
}

const hasNamesake = (project: Project, word: string): boolean =>
  [word, word.replace(/^./, (first) => first.toUpperCase())].some((name) =>
    project.symbolsNamed(name).some(({ kind }) => kind !== "variable"),
  ) || project.files.keys().some((path) => subjectOf(path) === stem(word));

function weigh(project: Project, question: Question, candidates: Candidate[]): (Candidate & RankedSymbol)[] {
  const scored = candidates.map((candidate) => {
    const { symbol, evidence, prior, coverage } = candidate;
    const score = sumOf(evidence) * prior * symbolPrior(project, symbol, question, coverage);
    return { ...candidate, score };
  });
  for (const { symbol, score } of scored.sort(byScore).slice(0, FACADES)) {
    const behind = scored.find((other) => forwardsTo(project, symbol, other.symbol));
    if (behind) behind.score = Math.max(behind.score, score * JUST_ABOVE);
  }
  const [best] = scored.sort(byScore);
  const innermost = scored.find(({ evidence }) => evidence.frame === 1);
  if (best && innermost && innermost !== best) innermost.score = best.score * JUST_ABOVE;
  return scored.sort(byScore);
}

function putFirst(symbols: CodeSymbol[], ranked: RankedSymbol[], question: Question): RankedSymbol[] {
  if (symbols.length === 0) return ranked;
  const all = new Map<string, RankedSymbol>(ranked.map((entry) => [entry.symbol.id, entry]));
  for (const symbol of symbols) {
    const score = (all.get(symbol.id)?.score ?? 0) + ONLY_NAME * filePrior(symbol.file, question);
    all.set(symbol.id, { symbol, score });
  }
  return [...all.values()].sort(byScore);
}

const isConvincing = ({
  coverage,
  evidence: { named = 0, frame = 0, pathGiven = 0, phrase = 0 },
}: Candidate): boolean => coverage >= STRONG.coverage || Math.max(named, frame, pathGiven, phrase) >= STRONG.pointer;
