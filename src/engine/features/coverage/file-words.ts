import { closeSync, lstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../base/digest.ts";
import { StampCache } from "../../base/stamp-cache.ts";
import { decode, readRegularFile } from "../../index/scan/read-file.ts";
import { termsOf } from "../../index/text/terms.ts";
import type { Project } from "../../model/project.ts";

export const MAX_SEARCHED_MEGABYTES = 8;
const CACHE_BYTES = 64 * 2 ** 20;
const ENTRY_BYTES = 300;
const SAMPLE_BYTES = 4096;
const WORD = /[\p{ID_Start}_][\p{ID_Continue}]*/gu;
/** In settings, `run` is mostly a key or prose. It names code in `handler.run`, `app:run` and `method="run"`. */
const WORD_IN_SETTINGS = /(?<!\p{ID_Continue})(?:(?![A-Z]?[a-z]+\b)|(?<=\w[.:#]|="))[\p{ID_Start}_]\p{ID_Continue}*/gu;

/** `source` is known to be text, in whatever encoding. `code` may turn out to be binary. `terms` is a source as search reads it. */
export type Reading = "source" | "code" | "settings" | "terms";

export interface FileWords {
  /** How much text was searched. */
  bytes: number;
  /** Sorted hashes, which take a tenth of the room of the words. */
  hashes: Uint32Array;
  /** Why it could not be searched. */
  problem?: string;
}

const NO_WORDS: FileWords = { bytes: 0, hashes: new Uint32Array() };

const cache = new StampCache<FileWords>(CACHE_BYTES, ({ hashes }) => hashes.byteLength + ENTRY_BYTES);

/** FNV-1a. A collision can only name a file needlessly. */
const hashOf = (word: string): number => hashText(word) >>> 0;

/** A name is sought by its longest word, so that `valid?` and `$scope` are found. An operator has none. */
export function hashOfName(name: string): number | undefined {
  const longest = name.match(WORD)?.sort((a, b) => b.length - a.length)[0];
  return longest === undefined ? undefined : hashOf(longest);
}

export function holds({ hashes }: FileWords, hash: number): boolean {
  let [low, high] = [0, hashes.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((hashes[middle] as number) < hash) low = middle + 1;
    else high = middle;
  }
  return hashes[low] === hash;
}

/** Also true for a source that could not be searched. */
export function holdsName(project: Project, path: string, name: string, reading: Reading = "source"): boolean {
  const words = wordsOf(project, path, reading);
  const hash = hashOfName(name);
  return hash === undefined || words.problem !== undefined || holds(words, hash);
}

/** Reads the file only if it has changed since the last time. */
export function wordsOf(project: Project, path: string, reading: Reading): FileWords {
  return cache.get(`${reading} ${project.root}/${path}`, project.stampOf(path), () =>
    readWords(join(project.root, path), reading),
  );
}

function readWords(file: string, reading: Reading): FileWords {
  try {
    const stats = lstatSync(file);
    if (!stats.isFile()) return { ...NO_WORDS, problem: "could not be searched" };
    if ((reading === "code" || reading === "settings") && isBinary(file)) return NO_WORDS;
    if (stats.size > MAX_SEARCHED_MEGABYTES * 2 ** 20) return { ...NO_WORDS, problem: "is too large to search" };
    // Without its NULs, UTF-16 spells Latin names as UTF-8 does.
    const text = decode(readRegularFile(file)).replaceAll("\0", "");
    const distinct = new Set(text.match(reading === "settings" ? WORD_IN_SETTINGS : WORD));
    const words = reading === "terms" ? new Set(distinct.values().flatMap((word) => termsOf(word))) : distinct;
    return { bytes: stats.size, hashes: Uint32Array.from(words, hashOf).sort() };
  } catch {
    return { ...NO_WORDS, problem: "could not be searched" };
  }
}

function isBinary(file: string): boolean {
  const descriptor = openSync(file, "r");
  try {
    const sample = Buffer.alloc(SAMPLE_BYTES);
    return sample.subarray(0, readSync(descriptor, sample)).includes("\0\0");
  } finally {
    closeSync(descriptor);
  }
}
