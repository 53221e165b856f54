import type { Project, SkippedFile } from "../../model/project.ts";
import { kindOf } from "../coverage/file-kinds.ts";
import { hashOfName, wordsOf } from "../coverage/file-words.ts";
import { type Gap, SEARCH_MEGABYTES } from "../coverage/gaps.ts";
import type { Codebase } from "../structure/codebase.ts";

/** Names code although it counts as data: a manifest, or a function's or an extension's settings. */
const SETTINGS = /(?<![.-]lock|shrinkwrap)\.jsonc?$|(^|\/)META-INF\//;

export function isSearched({ files }: Codebase, path: string): boolean {
  const file = files.get(path);
  return file?.role !== "test" && !file?.analysis?.liveness && (kindOf(path) !== "inert" || SETTINGS.test(path));
}

/** Which of `names` occur in templates, settings and languages that are not judged. */
export function namedOutside(project: Project, base: Codebase, names: Iterable<string>) {
  const sought = Map.groupBy(new Set(names), hashOfName);
  const found = new Set<string>();
  const unsearched: SkippedFile[] = project.absent.filter(({ path }) => kindOf(path) === "code");
  const paths = project.allPaths.filter((path) => isSearched(base, path));
  let budget = SEARCH_MEGABYTES * 2 ** 20;
  // Data is the least likely to name code, so it is the first to go unsearched.
  for (const path of paths.sort((a, b) => Number(SETTINGS.test(a)) - Number(SETTINGS.test(b)))) {
    if (budget < 0) {
      unsearched.push({ path, reason: `lies past the ${SEARCH_MEGABYTES} MB that one call searches` });
      continue;
    }
    const { bytes, hashes, problem } = wordsOf(project, path, "code");
    budget -= bytes;
    if (problem) unsearched.push({ path, reason: problem });
    for (const hash of hashes) for (const name of sought.get(hash) ?? []) found.add(name);
  }
  return { found, unsearched: unsearched.map((file): Gap => ({ ...file, names: [] })) };
}
