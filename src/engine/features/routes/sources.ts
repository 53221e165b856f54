/** Finds the files that may declare routes, and keeps what was read of them until they change. */

import { LRUCache } from "lru-cache";
import { cached } from "../../base/cached.ts";
import { LineMap } from "../../base/line-map.ts";
import { StampCache } from "../../base/stamp-cache.ts";
import { termsOf } from "../../index/text/terms.ts";
import type { Code } from "../../languages/api/routing/code.ts";
import type { Framework, ReadCode } from "../../languages/api/routing/framework.ts";
import type { Project } from "../../model/project.ts";

const CACHED_CHARS = 8_000_000;
const CACHED_FILES = 200_000;

export interface Source {
  text: string;
  lines: LineMap;
  code: Code[];
}

const matches = new StampCache<Map<RegExp, boolean>>(CACHED_FILES);
const sources = new LRUCache<string, Source>({ maxSize: CACHED_CHARS, sizeCalculation: ({ text }) => text.length + 1 });

/** Those of `paths` whose text matches. */
export function matching(project: Project, paths: readonly string[], pattern: RegExp): string[] {
  return paths.filter((path) => {
    const byPattern = matches.ofFile(project, path, () => new Map());
    return cached(byPattern, pattern, () => pattern.test(project.read(path)));
  });
}

/** The files that show a framework to be in use. Only those that the text index names are opened. */
export function evidenceOf(project: Project, framework: Framework, admits: (path: string) => boolean): string[] {
  const keys = framework.words
    .flatMap((word) => project.text.postings(termsOf(word).at(-1) as string))
    .flatMap((postings) => postings.keys);
  const files = project.text.files();
  const paths = [...new Set(keys)].flatMap((key) => files.get(key)?.path ?? []);
  const candidates = paths.filter(admits).sort();
  if (framework.fileRoutes) return candidates.filter((path) => framework.evidence.test(path));
  return matching(project, candidates, framework.evidence);
}

export function sourceOf(project: Project, path: string, read: ReadCode): Source {
  const [key, text] = [`${project.root}/${path}`, project.read(path)];
  const known = sources.get(key);
  if (known?.text === text) return known;
  const source = { text, lines: new LineMap(text), code: read(path, text) };
  sources.set(key, source);
  return source;
}
