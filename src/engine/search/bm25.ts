import type { Concept } from "./question.ts";
import { type Field, fileKeyOf, placeOf, type TextFile, type TextIndex } from "./text-index.ts";

export const B = {
  k1: 1.2,
  b: 0.6,
  fk1: 1.2,
  fb: 0.75,
  name: 3,
  comment: 1,
  code: 1,
  path: 4,
  fname: 1,
  mix: 0.5,
  pathPassage: 0.7,
};

export interface TextScores {
  files: Map<number, TextFile>;
  /** By the key of a file, and of a passage. */
  byFile: Map<number, number>;
  byPassage: Map<number, number>;
  /** How telling each term is that the project holds. */
  terms: Map<string, number>;
}

/** A weighted count, in which the part from names is not discounted for the length of the text. */
interface Frequency {
  name: number;
  text: number;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const rarity = (holders: number, all: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5));

function saturate({ name, text }: Frequency, relativeLength: number, k1: number, b: number): number {
  const count = name + text / (1 - b + b * relativeLength);
  return (count * (k1 + 1)) / (count + k1);
}

/** BM25F at two levels: whole files, and the passage of each symbol. */
export function scoreText(index: TextIndex, concepts: readonly Concept[]): TextScores {
  const files = index.files();
  const fileLengths = new Map([...files].map(([key, { lengths }]) => [key, sum(lengths)]));
  const passageCount = sum([...files.values()].map(({ lengths }) => lengths.length));
  const totalLength = sum([...fileLengths.values()]);
  const scores: TextScores = { files, byFile: new Map(), byPassage: new Map(), terms: new Map() };

  for (const concept of concepts) {
    const { inFiles, inPassages } = frequenciesOf(index, concept);
    const fileWeight = concept.weight * rarity(inFiles.size, files.size);
    const passageWeight = concept.weight * rarity(inPassages.size, passageCount) * (1 - B.mix) + B.mix * fileWeight;
    for (const [term, weight] of concept.variants)
      scores.terms.set(term, Math.max(scores.terms.get(term) ?? 0, weight * passageWeight));
    for (const [key, frequency] of inFiles) {
      const length = ((fileLengths.get(key) ?? 0) * files.size) / totalLength;
      addTo(scores.byFile, key, fileWeight * saturate(frequency, length, B.fk1, B.fb));
    }
    for (const [key, frequency] of inPassages) {
      const length = ((files.get(fileKeyOf(key))?.lengths[placeOf(key)] ?? 0) * passageCount) / totalLength;
      addTo(scores.byPassage, key, passageWeight * saturate(frequency, length, B.k1, B.b));
    }
  }
  return scores;
}

function frequenciesOf(index: TextIndex, { variants }: Concept) {
  const inFiles = new Map<number, Frequency>();
  const inPassages = new Map<number, Frequency>();
  for (const [term, weight] of variants) {
    for (const { field, count, passages } of index.postings(term)) {
      for (const passage of passages) {
        const isPath = field === "name" && placeOf(passage) === 0;
        const amount = weight * count;
        tally(
          inPassages,
          passage,
          field === "name" ? "name" : "text",
          amount * (isPath ? B.pathPassage : B[field as Field]),
        );
        tally(
          inFiles,
          fileKeyOf(passage),
          isPath ? "name" : "text",
          amount * (isPath ? B.path : field === "name" ? B.fname : B[field]),
        );
      }
    }
  }
  return { inFiles, inPassages };
}

function tally(frequencies: Map<number, Frequency>, key: number, part: keyof Frequency, amount: number): void {
  const frequency = frequencies.get(key) ?? { name: 0, text: 0 };
  frequency[part] += amount;
  frequencies.set(key, frequency);
}

function addTo(scores: Map<number, number>, key: number, amount: number): void {
  scores.set(key, (scores.get(key) ?? 0) + amount);
}
