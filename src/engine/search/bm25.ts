import type { Concept } from "./question.ts";
import { fileKeyOf, placeOf, type TextFile, type TextIndex } from "./text-index.ts";

const FOR_FILES = { k1: 2, b: 0.6, name: 4 };
const FOR_PASSAGES = { k1: 1.2, b: 0.5, name: 2 };

export interface ScoredFile extends TextFile {
  score: number;
  /** In the order of `lengths`. */
  passageScores: Float64Array;
}

export interface TextScores {
  /** Those that hold any of the terms. */
  files: ScoredFile[];
  /** How telling each term is. */
  terms: Map<string, number>;
}

/** BM25F over documents that are numbered from 0. A count in a name is not discounted for the length of the text. */
class Collection {
  readonly scores: Float64Array;
  readonly #settings: typeof FOR_FILES;
  readonly #lengthFactors: Float64Array;
  readonly #counts: Float64Array;
  /** The weight of the best variant of the current concept in each document. */
  readonly #presence: Float64Array;
  #holders: number[] = [];

  constructor(lengths: number[], settings: typeof FOR_FILES) {
    const mean = sum(lengths) / lengths.length;
    this.#settings = settings;
    this.#lengthFactors = new Float64Array(lengths).map((length) => 1 - settings.b + (settings.b * length) / mean);
    this.scores = new Float64Array(lengths.length);
    this.#counts = new Float64Array(lengths.length);
    this.#presence = new Float64Array(lengths.length);
  }

  count(document: number, count: number, weight: number, inName: boolean): void {
    const presence = this.#presence[document] as number;
    if (presence === 0) this.#holders.push(document);
    this.#presence[document] = Math.max(presence, weight);
    const factor = inName ? this.#settings.name : 1 / (this.#lengthFactors[document] as number);
    (this.#counts[document] as number) += count * weight * factor;
  }

  /** The inverse document frequency of what has been counted. */
  rarity(): number {
    // Rounding hides the order of addition, which follows the history of the index.
    const holders = Math.round(100 * sum(this.#holders.map((document) => this.#presence[document] as number))) / 100;
    return Math.log(1 + (this.scores.length - holders + 0.5) / (holders + 0.5));
  }

  /** Turns the counts into scores, and clears them for the next concept. */
  settle(weight: number): void {
    const { k1 } = this.#settings;
    for (const document of this.#holders) {
      const count = this.#counts[document] as number;
      (this.scores[document] as number) += (weight * count * (k1 + 1)) / (count + k1);
      this.#counts[document] = 0;
      this.#presence[document] = 0;
    }
    this.#holders = [];
  }
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Scores whole files and the passage of each symbol. A file's name is its path. */
export function scoreText(index: TextIndex, concepts: readonly Concept[]): TextScores {
  const all = [...index.files().values()];
  const passageLengths: number[] = [];
  const numbers = new Map<number, { file: number; firstPassage: number }>();
  for (const [file, { key, lengths }] of all.entries()) {
    numbers.set(key, { file, firstPassage: passageLengths.length });
    for (const length of lengths) passageLengths.push(length);
  }
  const files = new Collection(
    all.map(({ lengths }) => sum(lengths)),
    FOR_FILES,
  );
  const passages = new Collection(passageLengths, FOR_PASSAGES);

  function countTerm(term: string, weight: number): void {
    for (const { field, count, passages: keys } of index.postings(term)) {
      for (const key of keys) {
        const number = numbers.get(fileKeyOf(key));
        if (!number) continue;
        const isPath = field === "name" && placeOf(key) === 0;
        files.count(number.file, count, weight, isPath);
        passages.count(number.firstPassage + placeOf(key), count, weight, field === "name" && !isPath);
      }
    }
  }

  const terms = new Map<string, number>();
  for (const { weight, variants } of concepts) {
    for (const [term, share] of variants) countTerm(term, share);
    const passageWeight = (weight * (files.rarity() + passages.rarity())) / 2;
    files.settle(weight * files.rarity());
    passages.settle(passageWeight);
    for (const [term, share] of variants) terms.set(term, Math.max(terms.get(term) ?? 0, share * passageWeight));
  }

  const scored = all.map((file, number) => {
    const first = numbers.get(file.key)?.firstPassage ?? 0;
    const passageScores = passages.scores.subarray(first, first + file.lengths.length);
    return { ...file, score: files.scores[number] as number, passageScores };
  });
  return { files: scored.filter(({ score }) => score > 0), terms };
}
