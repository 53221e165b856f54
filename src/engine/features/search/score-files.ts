import { cached } from "../../base/cached.ts";
import type { TextFile, TextSearch } from "../../index/text/text-index.ts";
import { isTestPath } from "../../languages/test-code.ts";
import { rarityAmong, saturate } from "./bm25.ts";
import type { History } from "./history-clues.ts";
import type { Concept } from "./question.ts";
import { FILES } from "./weights.ts";

export interface WeighedConcept extends Concept {
  /** Its inverse document frequency. It is highest for a word that no file holds. */
  rarity: number;
}

interface FileScore {
  /** BM25F */
  inAll: number;
  /** The question's words in its path, weighed by how few paths have them. */
  inPath: number;
}

export interface FileScores {
  /** Of the files that hold any term. */
  scores: Map<TextFile, FileScore>;
  concepts: WeighedConcept[];
}

/** BM25F over whole files. A term in the path or in a declared name is not discounted for the file's length. */
export function scoreFiles(index: TextSearch, concepts: readonly Concept[], history: History): FileScores {
  const files = index.files();
  let totalLength = 0;
  for (const { length } of files.values()) totalLength += length;
  const lengthShare = (FILES.b * files.size) / totalLength;

  const scores = new Map<TextFile, FileScore>();
  const scoreOf = (file: TextFile) => cached(scores, file, () => ({ inAll: 0, inPath: 0 }));
  // A test or a deleted file says nothing about how far a word can be trusted.
  const sources = new Map(
    files
      .values()
      .filter(({ path }) => history.knows(path) && !isTestPath(path))
      .map((file) => [file.path, file]),
  );
  const weighed = concepts.map((concept) => {
    const counts = new Map<TextFile, number>();
    const paths = new Map<TextFile, number>();
    let holders = 0;
    // The term itself comes first, so that a file with only a variant counts as less than a holder.
    for (const [term, share] of [...concept.variants].sort((a, b) => b[1] - a[1])) {
      const before = counts.size;
      for (const { count, declared, inPath, keys } of index.postings(term)) {
        const inNames = declared * FILES.declared + (inPath ? FILES.path : 0);
        for (const key of keys) {
          const file = files.get(key);
          if (!file) continue;
          if (inPath && !paths.has(file)) paths.set(file, share);
          const inText = count / (1 - FILES.b + lengthShare * file.length);
          counts.set(file, (counts.get(file) ?? 0) + share * (inText + inNames));
        }
      }
      holders += share * (counts.size - before);
    }
    const rarity = rarityAmong(files.size, holders);
    const trust = history.trustIn(concept.term, (path) => {
      const file = sources.get(path);
      return file && counts.has(file);
    });
    const weight = concept.weight * trust;
    for (const [file, count] of counts) scoreOf(file).inAll += weight * rarity * saturate(count, FILES.k1);
    const rarityInPaths = rarityAmong(
      files.size,
      paths.values().reduce((sum, share) => sum + share, 0),
    );
    for (const [file, share] of paths) scoreOf(file).inPath += Math.min(1, weight) * share * rarityInPaths;
    return { ...concept, weight, rarity };
  });
  return { scores, concepts: weighed };
}
