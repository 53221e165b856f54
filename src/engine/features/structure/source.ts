import { cached } from "../../base/cached.ts";
import { LineMap } from "../../base/line-map.ts";
import { blank } from "../../base/spans.ts";
import type { Analysis, Source } from "../../languages/api/analysis/analysis.ts";
import type { ProjectFiles } from "../../languages/api/testing/testing.ts";
import type { Project } from "../../model/project.ts";
import { filesOf } from "../tests/commands.ts";

export interface Prose {
  start: number;
  end: number;
  isComment: boolean;
}

/** A file's text, told apart into code and the comments and strings in it. */
export function sourceOf(project: Project, path: string, analysis?: Analysis): Source & { prose: Prose[] } {
  const text = project.read(path);
  const prose: Prose[] = [];
  let [code, end] = ["", 0];
  for (const { 0: found, 1: comment, index: start } of analysis ? text.matchAll(analysis.prose) : []) {
    const kept = comment === undefined ? 1 : 0;
    code += text.slice(end, start + kept) + blank(found.slice(kept));
    end = start + found.length;
    prose.push({ start, end, isComment: comment !== undefined });
  }
  return {
    path,
    text,
    code: code + text.slice(end),
    prose,
    lines: new LineMap(text),
    symbols: project.symbolsIn(path),
  };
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

/** Calls `visit` for each stretch of a file with the position of the innermost symbol around it, or -1 for none. */
export function forEachStretch(source: Source, visit: (owner: number, start: number, end: number) => void): void {
  const open = [{ owner: -1, end: source.text.length }];
  let at = 0;
  function advance(to: number): void {
    for (let top = open.at(-1); top && at < to; top = open.at(-1)) {
      const end = Math.min(top.end, to);
      if (end > at) visit(top.owner, at, end);
      at = Math.max(at, end);
      if (top.end <= at) open.pop();
    }
  }
  const spans = source.symbols.map(({ start, end }, owner) => ({ start, end, owner }));
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    advance(span.start);
    open.push(span);
  }
  advance(source.text.length);
}
