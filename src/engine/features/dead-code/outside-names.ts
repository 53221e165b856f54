/** Looks for names in the files that are not judged: templates, settings, scripts and other languages. */
import { escapedForPattern } from "../../base/words.ts";
import type { Project, SkippedFile } from "../../model/project.ts";
import { kindOf, mayNameCode } from "../coverage/file-kinds.ts";
import { hashOfName, wordsOf } from "../coverage/file-words.ts";
import { type Gap, SEARCH_MEGABYTES } from "../coverage/gaps.ts";
import type { Codebase } from "../structure/codebase.ts";

export function isSearched({ files }: Codebase, path: string): boolean {
  const file = files.get(path);
  return file?.role !== "test" && !file?.analysis?.deadCode && mayNameCode(path);
}

/** A name, and for a common one the words of which one must lead to it. */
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
    let text: string | undefined;
    const isWritten = ({ name, qualifiers }: Item) => {
      if (!qualifiers) return true;
      text ??= project.read(path);
      return pathsTo(name, qualifiers).test(text);
    };
    for (const hash of words.hashes) {
      for (const item of sought.get(hash) ?? []) if (!found.has(item) && isWritten(item)) found.add(item);
    }
  }
  return { found, unsearched: unsearched.map((file): Gap => ({ ...file, names: [] })) };
}

/** No parser reads these files, so this allows for `jobs.run`, `jobs:run`, `T(Jobs).run` and an import of either order. */
function pathsTo(name: string, qualifiers: string[]): RegExp {
  const module = `(?:${qualifiers.filter(Boolean).map(escapedForPattern).join("|")})`;
  const path = String.raw`\b${module}(?:\.\w{2,3})?\)?[.:#]{1,2}${name}\b`;
  const imports = String.raw`\b${module} import [\w\s,(]{0,200}\b${name}\b|\b${name}\b[\w\s,}]{1,200}from .{0,200}\b${module}\b`;
  return new RegExp(`${path}|${imports}`);
}
