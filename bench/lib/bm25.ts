/** The baseline for locating code: textbook BM25 over whole files, path included, with identifiers split into words. */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../src/engine/base/cached.ts";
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

/** `known` holds the documents that were read before, by their entry in git's index. */
function readDocuments(directory: string, known: Map<string, Document>): Document[] {
  const entries = run("git", ["ls-files", "--stage", "-z"], { cwd: directory, env: cleanEnv() }).split("\0");
  return entries.flatMap((entry) => {
    const file = entry.slice(entry.indexOf("\t") + 1);
    const isCode = (languageOf(file)?.tier ?? "data") !== "data";
    if (!isCode || !statSync(join(directory, file), { throwIfNoEntry: false })?.isFile()) return [];
    return cached(known, entry, () => {
      const words = wordsOf(`${file} ${readFileSync(join(directory, file), "utf8")}`);
      const counts = new Map<string, number>();
      for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
      return { file, length: words.length, counts };
    });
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
  const known = new Map<string, Document>();
  return {
    context(directory, question) {
      const files = rank(readDocuments(directory, known), question);
      return { files, size: files.slice(0, 5).join("\n").length };
    },
  };
}
