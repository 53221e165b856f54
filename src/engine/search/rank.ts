import type { CodeSymbol, SymbolKind } from "../model.ts";
import { compareText } from "../order.ts";
import type { Project } from "../project.ts";
import { scoreText, type TextScores } from "./bm25.ts";
import { parseQuestion, type Question } from "./question.ts";
import { wordsOf } from "./terms.ts";
import { isInlineTest, isTestPath } from "./test-code.ts";
import { fileKeyOf, placeOf, type TextFile } from "./text-index.ts";

export const R = {
  file: 1,
  test: 0.4,
  side: 0.6,
  named: 1,
  plainNamed: 0.1,
  type: 0.8,
  field: 0.7,
  fileKind: 0.8,
  variable: 0.95,
};
const MIN_CANDIDATES = 300;
const PERIPHERY = /(^|\/)(examples?|bench(marks?)?|docs?|fixtures?|vendor|third_party)\/|\.(d\.[cm]?ts|jsonc?)$/;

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

/** The symbols that best match a question in plain words. It needs no edges. */
export function rankSymbols(project: Project, text: string, limit: number): Ranking {
  const question = parseQuestion(text);
  const scores = scoreText(project.text, question.concepts);
  const byId = bestByText(project, scores, question, Math.max(limit, MIN_CANDIDATES));
  for (const name of question.names) {
    const namesakes = project.symbolsNamed(name);
    const isSpecific = question.names.size === 1 || wordsOf(name).length > 1;
    for (const { id, file } of namesakes) {
      if (!isSpecific && !byId.has(id)) continue;
      const bonus =
        (isSpecific ? R.named : R.plainNamed) / (question.names.size === 1 ? 0.2 : Math.sqrt(namesakes.length));
      byId.set(id, (byId.get(id) ?? 0) + bonus * placePrior(file, question));
    }
  }
  const ranked = [...byId]
    .flatMap(([id, score]) => {
      const symbol = project.symbol(id);
      return symbol ? { symbol, score: score * symbolPrior(symbol, question) } : [];
    })
    .sort((a, b) => b.score - a.score || compareText(a.symbol.id, b.symbol.id));
  return { ranked: ranked.slice(0, limit), total: Math.max(scores.byPassage.size, ranked.length), terms: scores.terms };
}

function bestByText(project: Project, { files, byFile, byPassage }: TextScores, question: Question, limit: number) {
  const priors = new Map([...byFile.keys()].map((key) => [key, placePrior(files.get(key)?.path ?? "", question)]));
  const best = (scores: Map<number, number>, fileKey: (key: number) => number) =>
    scores.entries().reduce((most, [key, score]) => Math.max(most, score * (priors.get(fileKey(key)) ?? 0)), 0);
  const [bestFile, bestPassage] = [best(byFile, (key) => key), best(byPassage, fileKeyOf)];
  const fused = [...byPassage].map(([key, own]) => {
    const file = files.get(fileKeyOf(key)) as TextFile;
    const score = own / bestPassage + (R.file * (byFile.get(file.key) ?? 0)) / bestFile;
    return { file, place: placeOf(key), score: score * (priors.get(file.key) ?? 0) };
  });
  fused.sort((a, b) => b.score - a.score || compareText(a.file.path, b.file.path) || a.place - b.place);
  const byId = new Map<string, number>();
  for (const [file, passages] of Map.groupBy(fused.slice(0, limit), (passage) => passage.file)) {
    const ids = project.text.idsIn(file);
    for (const { place, score } of passages) byId.set(ids[place] as string, score);
  }
  return byId;
}

function placePrior(path: string, { asksForTests }: Question): number {
  if (isTestPath(path)) return asksForTests ? 1.2 : R.test;
  return PERIPHERY.test(path) ? R.side : 1;
}

function symbolPrior(symbol: CodeSymbol, question: Question): number {
  const KINDS: Partial<Record<SymbolKind, number>> = {
    interface: R.type,
    type: R.type,
    module: R.type,
    field: R.field,
    file: R.fileKind,
    variable: R.variable,
  };
  return (KINDS[symbol.kind] ?? 1) * (isInlineTest(symbol) && !question.asksForTests ? R.test : 1);
}
