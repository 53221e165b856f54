/** What the analyses of a whole project read of one file, and how they keep it. */
import { LRUCache } from "lru-cache";
import { cached } from "../../base/cached.ts";
import { Source } from "../../languages/api/analysis/source.ts";
import type { ProjectFiles } from "../../languages/api/testing/testing.ts";
import type { Project } from "../../model/project.ts";
import { filesOf } from "../tests/commands.ts";

const KEPT_CHARS = 32_000_000;
const sourcesByProject = new WeakMap<Project, LRUCache<string, Source>>();

/** One call reads a file once, however many analyses look at it. */
export function sourceOf(project: Project, path: string): Source {
  const sources = sourcesByProject.get(project) ?? new LRUCache<string, Source>({ maxSize: KEPT_CHARS });
  sourcesByProject.set(project, sources);
  let source = sources.get(path);
  if (!source) {
    source = new Source(path, project.read(path), project.symbolsIn(path), project.syntaxOf(path));
    sources.set(path, source, { size: source.text.length + 1 });
  }
  return source;
}

/**
 * Keeps what `compute` learns from one file, so that an edit costs one file's reading. The index has one list of symbols
 * for each version of a file, and this is kept for as long as that list is.
 */
export function perFile<File extends Pick<Source, "path" | "symbols">, Value>(
  compute: (project: Project, file: File) => Value,
): (project: Project, file: File) => Value {
  const cache = new WeakMap<object, Value>();
  return (project, file) => {
    const known = cache.get(file.symbols);
    if (known !== undefined) return known;
    const value = compute(project, file);
    // A file that was written a moment ago may be ahead of its symbols.
    if (project.stampOf(file.path)) cache.set(file.symbols, value);
    return value;
  };
}

/** Lists each folder and reads each file once. */
export function rememberedFiles(project: Project): ProjectFiles {
  const files = filesOf(project);
  const names = new Map<string, readonly string[]>();
  const texts = new Map<string, string>();
  return {
    namesIn: (folder) => cached(names, folder, () => files.namesIn(folder)),
    read: (path) => cached(texts, path, () => files.read(path)),
  };
}
