/** Finds the files that may declare routes, and keeps what was read of them until they change. */
import { LRUCache } from "lru-cache";
import { LineMap } from "../../base/line-map.ts";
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

const matches = new LRUCache<string, { stamp: string; byPattern: Map<RegExp, boolean> }>({ max: CACHED_FILES });
const sources = new LRUCache<string, Source>({ maxSize: CACHED_CHARS, sizeCalculation: ({ text }) => text.length + 1 });

/** Those of `paths` whose text matches. */
export function matching(project: Project, paths: readonly string[], pattern: RegExp): string[] {
  return paths.filter((path) => {
    const [key, stamp] = [`${project.root}/${path}`, project.stampOf(path)];
    const known = matches.get(key);
    const byPattern = stamp && known?.stamp === stamp ? known.byPattern : new Map<RegExp, boolean>();
    if (!byPattern.has(pattern)) byPattern.set(pattern, pattern.test(project.read(path)));
    matches.set(key, { stamp, byPattern });
    return byPattern.get(pattern);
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
