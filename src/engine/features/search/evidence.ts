import { compareText } from "../../base/order.ts";
import type { Commit } from "../../git/commit-log.ts";
import { inPassageOrder } from "../../index/text/passages.ts";
import type { TextFile } from "../../index/text/text-index.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { historyClues } from "./history-clues.ts";
import type { PathFilter } from "./names.ts";
import { fileNameClue, scopeClue, subjectOf } from "./path-clues.ts";
import { type Pointers, pointersOf, raise } from "./pointers.ts";
import { filePrior } from "./priors.ts";
import type { Question } from "./question.ts";
import { scoreFiles } from "./score-files.ts";
import { PassageScorer, type ScoredPassage } from "./score-passages.ts";
import { EVIDENCE } from "./weights.ts";

/** A phrase of this much rarity is a sure quotation. */
const FULL_PHRASE = 25;
/** In terms. A file of this length gets all the credit for size. */
const LARGE_FILE = 20_000;
const SMALL_FILE = 100;
const MAX_TESTS = 20;
/** Loading a file's symbols costs more than scoring it. Beyond the number shown, these few allow for later priors. */
const SPARE_FILES = 2;
/** The best tests are kept whatever their score, since they lead to source. */
export const LEADING_TESTS = 2;
const KINDS_OF_EVIDENCE = Object.keys(EVIDENCE) as (keyof Evidence)[];

export type Evidence = Record<keyof typeof EVIDENCE, number>;

export interface Candidate {
  symbol: CodeSymbol;
  evidence: Evidence;
  /** The share of the question's subject that its passage holds. */
  coverage: number;
  /** Of its file. */
  prior: number;
}

export interface Search {
  /** How many of the best files are read passage by passage. */
  files: number;
  /** How many symbols the caller will show. It bounds the files whose symbols are loaded, and the candidates of each. */
  shown: number;
  within?: PathFilter;
  commits?: readonly Commit[];
}

interface ReadFile extends TextFile {
  score: number;
  prior: number;
  /** Best first. */
  passages: ScoredPassage[];
}

/** Scores all files, then the passages of the best and of those that the question points at. */
export function gatherEvidence(project: Project, question: Question, search: Search) {
  const { scores, concepts } = scoreFiles(project.text, question.concepts);
  const pointers = pointersOf(project, question);
  const matching = [...scores]
    .filter(([{ path }]) => search.within?.(path) ?? true)
    .map(([file, score]) => ({ ...file, score, prior: filePrior(file.path, question) }))
    .sort((a, b) => b.score * b.prior - a.score * a.prior || compareText(a.path, b.path));

  const pointed = Map.groupBy(pointers.symbols.values(), ({ file }) => file);
  const isPointed = (path: string) =>
    pointers.paths.has(path) || (pointed.get(path) ?? []).some(({ id }) => isSure(pointers, id));
  const scorer = new PassageScorer(concepts, question.lines);
  const read = matching
    .filter(({ path }, index) => index < search.files || isPointed(path))
    .map((file) => ({
      ...file,
      passages: scorer.score(project.text.streamOf(file)).sort((a, b) => b.score - a.score),
    }));

  const bestFile = Math.max(...read.map(({ score, prior }) => score * prior));
  const bestPassage = Math.max(...read.map(({ passages, prior }) => (passages[0]?.score ?? 0) * prior));
  const tested = testedSubjects(matching);
  const history = historyClues(search.commits ?? [], concepts, matching[0]?.path);
  const byTerm = new Map(concepts.map((concept) => [concept.term, concept]));
  const weighed = read.map((file) => {
    const { path } = file;
    const own = pointed.get(path) ?? [];
    const names = new Map(own.map(({ id, name }) => [name, pointers.named.get(id) ?? 0]));
    const ofFile = {
      file: file.score / bestFile,
      namesInFile: 1 - [...names.values()].reduce((doubt, strength) => doubt * (1 - strength / 2), 1),
      fileName: fileNameClue(path, byTerm, question),
      scope: scopeClue(path, question),
      pathGiven: pointers.paths.get(path) ?? 0,
      tested: isTestPath(path) ? 0 : (tested.get(subjectOf(path)) ?? 0),
      size: Math.min(1, Math.max(0, Math.log(file.length / SMALL_FILE) / Math.log(LARGE_FILE / SMALL_FILE))),
      ...history(path),
    };
    const evidenceOf = (passage?: ScoredPassage, id = ""): Evidence => ({
      passage: (passage?.score ?? 0) / bestPassage,
      phrase: Math.min(1, (passage?.phrase ?? 0) / FULL_PHRASE),
      named: pointers.named.get(id) ?? 0,
      frame: pointers.framed.get(id) ?? 0,
      ...ofFile,
    });
    const atBest = ["", ...own.map(({ id }) => id)].reduce(
      (most, id) => Math.max(most, sumOf(evidenceOf(file.passages[0], id))),
      0,
    );
    return { file, own, evidenceOf, promise: file.prior * atBest };
  });
  weighed.sort((a, b) => b.promise - a.promise || compareText(a.file.path, b.file.path));
  const tests = weighed.filter(({ file }) => isTestPath(file.path)).slice(0, LEADING_TESTS);
  const candidates = [...new Set([...weighed.slice(0, search.shown + SPARE_FILES), ...tests])].flatMap(
    ({ file, own, evidenceOf }) =>
      [...passagesToWeigh(project, file, own, search.shown)].map(
        ([symbol, passage]): Candidate => ({
          symbol,
          prior: file.prior,
          coverage: passage?.coverage ?? 0,
          evidence: evidenceOf(passage, symbol.id),
        }),
      ),
  );
  const total = read.reduce((sum, { passages }) => sum + passages.length, 0);
  return { candidates, concepts, total, unreadFiles: matching.length - read.length };
}

export const sumOf = (evidence: Evidence): number =>
  KINDS_OF_EVIDENCE.reduce((sum, kind) => sum + EVIDENCE[kind] * evidence[kind], 0);

const isSure = ({ named, framed }: Pointers, id: string): boolean => framed.has(id) || (named.get(id) ?? 0) >= 0.25;

/** The best passages of a file, its best phrase, and the symbols that the question points at. */
function passagesToWeigh(project: Project, { path, passages }: ReadFile, pointed: CodeSymbol[], limit: number) {
  const symbols = [project.symbol(path), ...inPassageOrder(project.symbolsIn(path))];
  const phrase = passages.reduce((best, passage) => Math.max(best, passage.phrase), 0);
  const missing = new Map(pointed.map((symbol) => [symbol.id, symbol]));
  const chosen = new Map<CodeSymbol, ScoredPassage | undefined>();
  for (const [index, passage] of passages.entries()) {
    const symbol = symbols[passage.place];
    const isQuoted = phrase > 0 && passage.phrase === phrase && chosen.size < 2 * limit;
    if (symbol && (missing.delete(symbol.id) || index < limit || isQuoted)) chosen.set(symbol, passage);
  }
  for (const symbol of missing.values()) chosen.set(symbol, undefined);
  return chosen;
}

/** A test that matches leads to the source file that it is named after. */
function testedSubjects(files: Omit<ReadFile, "passages">[]): Map<string, number> {
  const tests = files.filter(({ path }) => isTestPath(path)).slice(0, MAX_TESTS);
  const best = files.reduce((most, { score }) => Math.max(most, score), 0);
  const subjects = new Map<string, number>();
  for (const { path, score } of tests) raise(subjects, subjectOf(path), score / best);
  return subjects;
}
