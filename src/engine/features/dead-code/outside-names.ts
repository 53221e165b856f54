/** Looks for names in the files that are not judged: templates, settings, scripts and other languages. */
import type { Project, SkippedFile } from "../../model/project.ts";
import { kindOf, mayNameCode } from "../coverage/file-kinds.ts";
import { hashOfName, holds, wordsOf } from "../coverage/file-words.ts";
import { type Gap, SEARCH_MEGABYTES } from "../coverage/gaps.ts";
import type { Codebase } from "../structure/codebase.ts";

export function isSearched({ files }: Codebase, path: string): boolean {
  const file = files.get(path);
  return file?.role !== "test" && !file?.analysis?.deadCode && mayNameCode(path);
}

/** A name, and for a common one the words of which one must stand in the same file. */
export interface Sought {
  name: string;
  qualifiers?: string[];
}

export function namedOutside<Item extends Sought>(project: Project, base: Codebase, items: Item[]) {
  const sought = Map.groupBy(items, ({ name }) => hashOfName(name));
  const found = new Set<Item>();
  const unsearched: SkippedFile[] = project.absent.filter(({ path }) => kindOf(path) === "code");
  const paths = project.allPaths.filter((path) => isSearched(base, path));
  let budget = SEARCH_MEGABYTES * 2 ** 20;
  const isData = (path: string) => kindOf(path) === "inert";
  // Data is the least likely to name code, so it is the first to go unsearched.
  for (const path of paths.sort((a, b) => Number(isData(a)) - Number(isData(b)))) {
    if (budget < 0) {
      unsearched.push({ path, reason: `lies past the ${SEARCH_MEGABYTES} MB that one call searches` });
      continue;
    }
    const words = wordsOf(project, path, "code");
    budget -= words.bytes;
    if (words.problem) unsearched.push({ path, reason: words.problem });
    const isHeld = (name: string) => holds(words, hashOfName(name) ?? 0);
    for (const hash of words.hashes) {
      for (const item of sought.get(hash) ?? [])
        if (!found.has(item) && item.qualifiers?.some(isHeld) !== false) found.add(item);
    }
  }
  return { found, unsearched: unsearched.map((file): Gap => ({ ...file, names: [] })) };
}
