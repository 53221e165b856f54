import type { TextFile, TextIndex } from "../../index/text/text-index.ts";
import type { Concept } from "./question.ts";
import { FILES } from "./weights.ts";

export interface WeighedConcept extends Concept {
  /** Its inverse document frequency. It is highest for a word that no file holds. */
  rarity: number;
}

export interface FileScores {
  /** Of the files that hold any term. */
  scores: Map<TextFile, number>;
  concepts: WeighedConcept[];
}

/** BM25F over whole files. A term in the path or in a declared name is not discounted for the file's length. */
export function scoreFiles(index: TextIndex, concepts: readonly Concept[]): FileScores {
  const files = index.files();
  let totalLength = 0;
  for (const { length } of files.values()) totalLength += length;
  const lengthShare = (FILES.b * files.size) / totalLength;

  const scores = new Map<TextFile, number>();
  const weighed = concepts.map((concept) => {
    const counts = new Map<TextFile, number>();
    let holders = 0;
    // The term itself comes first, so that a file with only a variant counts as less than a holder.
    for (const [term, share] of [...concept.variants].sort((a, b) => b[1] - a[1])) {
      const before = counts.size;
      for (const { count, declared, inPath, keys } of index.postings(term)) {
        const inNames = declared * FILES.declared + (inPath ? FILES.path : 0);
        for (const key of keys) {
          const file = files.get(key);
          if (!file) continue;
          const inText = count / (1 - FILES.b + lengthShare * file.length);
          counts.set(file, (counts.get(file) ?? 0) + share * (inText + inNames));
        }
      }
      holders += share * (counts.size - before);
    }
    const rarity = rarityAmong(files.size, holders);
    for (const [file, count] of counts)
      scores.set(file, (scores.get(file) ?? 0) + concept.weight * rarity * saturate(count, FILES.k1));
    return { ...concept, rarity };
  });
  return { scores, concepts: weighed };
}

export const rarityAmong = (all: number, holders: number): number =>
  Math.log(1 + (all - holders + 0.5) / (holders + 0.5));

/** BM25's diminishing return on repeats. */
export const saturate = (count: number, k1: number): number => (count * (k1 + 1)) / (count + k1);
