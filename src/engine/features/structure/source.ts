/** What the analyses of a whole project read of one file, and how they keep it. */
import { cached } from "../../base/cached.ts";
import { LineMap } from "../../base/line-map.ts";
import { blank } from "../../base/spans.ts";
import type { Source } from "../../languages/api/analysis/analysis.ts";
import type { ProjectFiles } from "../../languages/api/testing/testing.ts";
import type { Project } from "../../model/project.ts";
import { filesOf } from "../tests/commands.ts";

const OPENING_QUOTE = /^\w{0,2}["'`]/;

/** A file's text and syntax, and its code without comments and strings. */
export function sourceOf(project: Project, path: string): Source {
  const text = project.read(path);
  const syntax = project.syntaxOf(path);
  const strings = new Set(syntax.strings);
  let code = "";
  for (const span of [...syntax.comments, ...strings].sort((a, b) => a.start - b.start)) {
    const written = text.slice(Math.max(code.length, span.start), span.end);
    const kept = strings.has(span) ? (OPENING_QUOTE.exec(written)?.[0] ?? (/^./.test(written) ? '"' : "")) : "";
    code += text.slice(code.length, span.start) + kept + blank(written.slice(kept.length));
  }
  code += text.slice(code.length);
  return { path, text, code, syntax, lines: new LineMap(text), symbols: project.symbolsIn(path) };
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
  const [names, texts] = [new Map<string, readonly string[]>(), new Map<string, string>()];
  return {
    namesIn: (folder) => cached(names, folder, () => files.namesIn(folder)),
    read: (path) => cached(texts, path, () => files.read(path)),
  };
}
