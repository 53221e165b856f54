/** Reads the shortlisted files passage by passage, and gives each of their best symbols its evidence. */
import { compareText } from "../../base/order.ts";
import { inPassageOrder } from "../../index/text/passages.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { type Pointers, pointersOf } from "./pointers.ts";
import { priorByContent } from "./priors.ts";
import type { Question } from "./question.ts";
import { PassageScorer, type ScoredPassage } from "./score-passages.ts";
import { type ListedFile, type Listing, shareOfBest, shortlist } from "./shortlist.ts";
import { type Evidence, sumOf } from "./weights.ts";

/** A phrase of this much rarity is a sure quotation. */
const FULL_PHRASE = 25;
/** Loading a file's symbols costs more than scoring it. Beyond the number shown, these few allow for later priors. */
const SPARE_FILES = 2;
/** The best tests are kept whatever their score, since they lead to source. */
export const LEADING_TESTS = 2;

export interface Candidate {
  symbol: CodeSymbol;
  evidence: Partial<Evidence>;
  /** The share of the question's subject that its passage holds. */
  coverage: number;
  /** Of its file. */
  prior: number;
}

export interface Search extends Listing {
  /** How many symbols the caller will show. It bounds the files whose symbols are loaded, and the candidates of each. */
  shown: number;
}

interface ReadFile extends ListedFile {
  /** Best first. */
  passages: ScoredPassage[];
  pairs: Set<number>;
}

export function gatherEvidence(project: Project, question: Question, search: Search) {
  const pointers = pointersOf(project, question);
  const pointed = Map.groupBy(pointers.symbols.values(), ({ file }) => file);
  const isPointed = (path: string) =>
    pointers.paths.has(path) || (pointed.get(path) ?? []).some(({ id }) => isSure(pointers, id));
  const { files, concepts, unlisted } = shortlist(project, question, search, isPointed);
  const scorer = new PassageScorer(concepts, question.lines);
  const read = files.map((file): ReadFile => ({ ...file, ...scorer.score(project.text.streamOf(file), file.path) }));

  const bestPassage = Math.max(...read.map(({ passages, prior }) => (passages[0]?.score ?? 0) * prior));
  const wordPairs = shareOfBest(read, rarityOfPairs(read));
  const weighed = read.map((file) => {
    const { path } = file;
    const own = pointed.get(path) ?? [];
    const ofFile = { ...file.evidence, wordPairs: wordPairs(file), pathGiven: pointers.paths.get(path) ?? 0 };
    const evidenceOf = (passage?: ScoredPassage, id = "") => ({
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
    ({ file, own, evidenceOf }) => {
      const prior = file.prior * priorByContent(project, file.path, question);
      return [...passagesToWeigh(project, file, own, search.shown)].map(
        ([symbol, passage]): Candidate => ({
          symbol,
          prior,
          coverage: passage?.coverage ?? 0,
          evidence: evidenceOf(passage, symbol.id),
        }),
      );
    },
  );
  const total = read.reduce((sum, { passages }) => sum + passages.length, 0);
  return { candidates, concepts, total, unreadFiles: unlisted };
}

/** A pair of words that few of the files have tells the most. */
function rarityOfPairs(files: readonly ReadFile[]): (file: ReadFile) => number {
  const holders = Map.groupBy(
    files.flatMap(({ pairs }) => [...pairs]),
    (pair) => pair,
  );
  return ({ pairs }) =>
    [...pairs].reduce((sum, pair) => sum + Math.log1p(files.length / (holders.get(pair)?.length ?? 1)), 0);
}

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
