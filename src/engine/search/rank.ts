import { posix } from "node:path";
import { compareText } from "../base/order.ts";
import type { CodeSymbol, SymbolKind } from "../model/graph.ts";
import type { Project } from "../model/project.ts";
import { type ScoredFile, scoreText } from "./bm25.ts";
import { symbolsCalled } from "./names.ts";
import { parseQuestion, type Question } from "./question.ts";
import { wordsOf } from "./terms.ts";
import { isInlineTest, isTestPath } from "./test-code.ts";

const MIN_CANDIDATES = 300;
const PERIPHERY = /(^|\/)(examples?|bench(marks?)?|docs?|fixtures?|vendor|third_party)\/|\.(d\.[cm]?ts|jsonc?)$/;
/** Factors on a score. */
const PRIORS = { test: 0.4, wantedTest: 1.2, periphery: 0.5, namedFile: 1.5 };
const KIND_PRIORS: Partial<Record<SymbolKind, number>> = {
  file: 0.8,
  module: 0.8,
  interface: 0.8,
  type: 0.8,
  field: 0.7,
  variable: 0.95,
};
/** Added for a name in the question, where text alone scores up to 2. */
const NAME_BONUS = { wholeQuestion: 5, identifier: 1, plainWord: 0.1 };

export interface RankedSymbol {
  symbol: CodeSymbol;
  score: number;
}

export interface Ranking {
  /** Best first. A file's own node stands for its top-level code. */
  ranked: RankedSymbol[];
  /** How many symbols hold any of the question's terms. */
  total: number;
  /** How telling each of those terms is. */
  terms: ReadonlyMap<string, number>;
}

export const byScore = (a: RankedSymbol, b: RankedSymbol): number =>
  b.score - a.score || compareText(a.symbol.id, b.symbol.id);

/** The symbols that best match a question in plain words. It needs no edges. */
export function rankSymbols(project: Project, text: string, limit: number): Ranking {
  const question = parseQuestion(text);
  const { files, terms } = scoreText(project.text, question.concepts);
  const { scores, total } = bestByText(project, files, question, Math.max(limit, MIN_CANDIDATES));
  for (const name of question.names) rewardName(project, name, question, scores);

  const ranked = [...scores].flatMap(([id, score]) => {
    const symbol = project.symbol(id);
    return symbol ? { symbol, score: score * symbolPrior(project, symbol, question) } : [];
  });
  return { ranked: ranked.sort(byScore).slice(0, limit), total: Math.max(total, ranked.length), terms };
}

/** A passage scores for itself and for its file, each as a share of the best. */
function bestByText(project: Project, files: ScoredFile[], question: Question, limit: number) {
  const weighted = files.map((file) => ({ file, prior: filePrior(file.path, question) }));
  let [bestFile, bestPassage] = [0, 0];
  for (const { file, prior } of weighted) {
    bestFile = Math.max(bestFile, prior * file.score);
    for (const score of file.passageScores) bestPassage = Math.max(bestPassage, prior * score);
  }

  const matches: { file: ScoredFile; place: number; score: number }[] = [];
  for (const { file, prior } of weighted) {
    file.passageScores.forEach((own, place) => {
      if (own > 0) matches.push({ file, place, score: prior * (own / bestPassage + file.score / bestFile) });
    });
  }
  // Sorting bare numbers is many times faster, and leaves few matches to sort in full.
  const threshold = new Float64Array(matches.map(({ score }) => score)).sort().at(-limit) ?? 0;
  const best = matches
    .filter(({ score }) => score >= threshold)
    .sort((a, b) => b.score - a.score || compareText(a.file.path, b.file.path) || a.place - b.place)
    .slice(0, limit);

  const scores = new Map<string, number>();
  for (const [file, passages] of Map.groupBy(best, (match) => match.file)) {
    const ids = project.text.idsIn(file);
    for (const { place, score } of passages) scores.set(ids[place] as string, score);
  }
  return { scores, total: matches.length };
}

/** `parseHeader` and `Session.refresh` surely name a symbol. A plain word only helps a symbol that matches anyway. */
function rewardName(project: Project, name: string, question: Question, scores: Map<string, number>): void {
  const isWholeQuestion = question.names.size === 1;
  const qualified = symbolsCalled(project, name);
  // The qualifier of `client.fetchUser` may be a variable.
  const meant = qualified.length > 0 ? name : (name.split(/\.|::/).at(-1) as string);
  const namesakes = meant === name ? qualified : project.symbolsNamed(meant);
  const isIdentifier = wordsOf(meant).length > 1;
  const shared = (isIdentifier ? NAME_BONUS.identifier : NAME_BONUS.plainWord) / Math.sqrt(namesakes.length);
  const bonus = isWholeQuestion && meant === name ? NAME_BONUS.wholeQuestion : shared;
  for (const { id, file } of namesakes) {
    if (isIdentifier || isWholeQuestion || scores.has(id))
      scores.set(id, (scores.get(id) ?? 0) + bonus * filePrior(file, question));
  }
}

function filePrior(path: string, { names, asksForTests }: Question): number {
  if (names.has(posix.basename(path))) return PRIORS.namedFile;
  if (isTestPath(path)) return asksForTests ? PRIORS.wantedTest : PRIORS.test;
  return PERIPHERY.test(path) ? PRIORS.periphery : 1;
}

function symbolPrior(project: Project, symbol: CodeSymbol, { asksForTests }: Question): number {
  // An interface's method has no body, and tells as little as a field.
  const kind = project.symbol(symbol.parent ?? "")?.kind === "interface" ? "field" : symbol.kind;
  return (KIND_PRIORS[kind] ?? 1) * (isInlineTest(symbol) && !asksForTests ? PRIORS.test : 1);
}
