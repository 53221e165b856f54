/** Weighs every matching file by what is known without opening it: its terms, its path and its history. */
import { compareText } from "../../base/order.ts";
import type { Commit } from "../../git/commit-log.ts";
import type { TextFile } from "../../index/text/text-index.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";
import { historyOf } from "./history-clues.ts";
import type { PathFilter } from "./names.ts";
import { fileNameClue, folderNameClue, scopeClue, subjectOf } from "./path-clues.ts";
import { raise } from "./pointers.ts";
import { filePrior } from "./priors.ts";
import type { Question } from "./question.ts";
import { scoreFiles } from "./score-files.ts";
import { type Evidence, sumOf } from "./weights.ts";

/** How many of the files with the best text are weighed further. */
const WEIGHED_FILES = 200;
/** In terms. A file of this length gets all the credit for size. */
const LARGE_FILE = 20_000;
const SMALL_FILE = 100;
const LEADING_TESTS = 10;

export interface ListedFile extends TextFile {
  prior: number;
  evidence: Partial<Evidence>;
}

export interface Listing {
  files: number;
  within?: PathFilter;
  commits?: readonly Commit[];
}

/** The best files, and those that `isPointed` asks for. */
export function shortlist(project: Project, question: Question, listing: Listing, isPointed: PathFilter) {
  const history = historyOf(listing.commits ?? []);
  const { scores, concepts } = scoreFiles(project.text, question.concepts, history);
  const matching = [...scores]
    .filter(([{ path }]) => listing.within?.(path) ?? true)
    .map(([file, score]) => ({ file, ...score, prior: filePrior(file.path, question) }))
    .sort((a, b) => b.inAll * b.prior - a.inAll * a.prior || compareText(a.file.path, b.file.path));
  const historyClues = history.cluesFor(concepts);
  const leading = matching
    .filter(({ file }, place) => place < Math.max(WEIGHED_FILES, listing.files) || isPointed(file.path))
    .map((match) => ({ ...match, ...historyClues(match.file.path) }));

  const text = shareOfBest(leading, ({ inAll }) => inAll);
  const pathWords = shareOfBest(leading, ({ inPath }) => inPath);
  const pastWords = shareOfBest(leading, (match) => match.pastWords);
  const tested = testedSubjects(matching);
  const byTerm = new Map(concepts.map((concept) => [concept.term, concept]));
  const weighed = leading.map((match) => {
    const { file, prior, pastFolder, recent } = match;
    const { path } = file;
    const evidence = {
      file: text(match),
      pathWords: pathWords(match),
      fileName: fileNameClue(path, byTerm, question),
      folderName: folderNameClue(path, byTerm, question),
      scope: scopeClue(path, question),
      tested: isTestPath(path) ? 0 : (tested.get(subjectOf(path)) ?? 0),
      size: Math.min(1, Math.max(0, Math.log(file.length / SMALL_FILE) / Math.log(LARGE_FILE / SMALL_FILE))),
      pastWords: pastWords(match),
      pastFolder,
      recent,
    };
    return { ...file, prior, evidence, promise: prior * sumOf(evidence) };
  });
  const files: ListedFile[] = weighed
    .sort((a, b) => b.promise - a.promise || compareText(a.path, b.path))
    .filter(({ path }, place) => place < listing.files || isPointed(path));
  return { files, concepts, unlisted: matching.length - files.length };
}

/** Scales a measure, so that it is 1 for the file that is best after its prior. */
export function shareOfBest<File extends { prior: number }>(files: readonly File[], measure: (file: File) => number) {
  const best = files.reduce((most, file) => Math.max(most, measure(file) * Math.min(1, file.prior)), 0);
  return (file: File): number => (best > 0 ? measure(file) / best : 0);
}

/** A test that matches leads to the source file that it is named after. */
function testedSubjects(matching: readonly { file: TextFile; inAll: number }[]): Map<string, number> {
  const tests = matching
    .values()
    .filter(({ file }) => isTestPath(file.path))
    .take(LEADING_TESTS)
    .toArray();
  const best = Math.max(...tests.map(({ inAll }) => inAll));
  const subjects = new Map<string, number>();
  for (const { file, inAll } of tests) raise(subjects, subjectOf(file.path), (inAll / best) ** 2);
  return subjects;
}
