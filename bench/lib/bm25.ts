/** The baseline for locating code: textbook BM25 over whole files, path included, with identifiers split into words. */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "../../src/engine/languages/registry.ts";
import { cleanEnv, run } from "./corpus.ts";
import type { BenchEngine } from "./engines.ts";

const K1 = 1.2;
const B = 0.75;

interface Document {
  file: string;
  length: number;
  counts: Map<string, number>;
}

const wordsOf = (text: string): string[] =>
  (text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+/gu) ?? []).map((word) => word.toLowerCase());

function readDocuments(directory: string): Document[] {
  const files = run("git", ["ls-files", "-z"], { cwd: directory, env: cleanEnv() }).split("\0");
  return files
    .filter(
      (file) =>
        (languageOf(file)?.tier ?? "data") !== "data" &&
        statSync(join(directory, file), { throwIfNoEntry: false })?.isFile(),
    )
    .map((file) => {
      const words = wordsOf(`${file} ${readFileSync(join(directory, file), "utf8")}`);
      const counts = new Map<string, number>();
      for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
      return { file, length: words.length, counts };
    });
}

function rank(documents: Document[], question: string): string[] {
  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  const terms = [...new Set(wordsOf(question))].map((word) => {
    const holders = documents.filter(({ counts }) => counts.has(word)).length;
    return { word, rarity: Math.log(1 + (documents.length - holders + 0.5) / (holders + 0.5)) };
  });
  const scoreOf = ({ length, counts }: Document) =>
    terms.reduce((sum, { word, rarity }) => {
      const count = counts.get(word) ?? 0;
      return sum + (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / meanLength));
    }, 0);
  return documents
    .map((document) => ({ file: document.file, score: scoreOf(document) }))
    .sort((a, b) => b.score - a.score)
    .map(({ file }) => file);
}

/** Its answer is five paths and no code, so its size says little. */
export function bm25(): Pick<BenchEngine, "context"> {
  const indexes = new Map<string, Document[]>();
  return {
    context(directory, question) {
      const documents = indexes.get(directory) ?? readDocuments(directory);
      indexes.set(directory, documents);
      const files = rank(documents, question);
      return { files, size: files.slice(0, 5).join("\n").length };
    },
  };
}
