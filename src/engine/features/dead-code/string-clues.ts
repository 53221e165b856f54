/** Reads the strings of one file for what they may load or look up: paths, globs, and the parts of a built name. */
import { posix } from "node:path";
import type { Source } from "../../languages/api/analysis/source.ts";

const MAX_PATH_CHARS = 300;
/** The fixed part of a name that is put together, as in `"visit_" + kind` or `${kind}Handler`. */
const PREFIX = /(?<!\w)(\w{2,})(?:\$?\{|%s|["'`]\s*\+)/g;
const SUFFIX = /(?:\}|%s|\+\s*["'`])([A-Z_]\w{2,})/g;
/** A glob that picks files by a part of their name, as `*.entity.ts` and `*_job.py` do. */
export const PICKS_BY_NAME = /(\*[._-]?\w+[.{]|\w[._-]?\*[.{])[^/]*$/;

export interface StringClues {
  /** The strings that may be paths, outside imports. */
  paths: string[];
  /** From the project's root. */
  globs: string[];
  prefixes: string[];
  suffixes: string[];
}

/** `folders` are the globs that the language read from calls. */
export function stringCluesIn({ path, text, syntax }: Source, folders: string[]): StringClues {
  const paths = new Set<string>();
  const globs = folders.map((glob) => posix.join(posix.dirname(path), glob));
  const prefixes: string[] = [];
  const suffixes: string[] = [];
  let nextImport = 0;
  for (const { start, end } of syntax.strings) {
    while ((syntax.imports[nextImport]?.end ?? end) < end) nextImport++;
    if (end - start > MAX_PATH_CHARS || (syntax.imports[nextImport]?.start ?? end) <= start) continue;
    const string = text.slice(start, end - 1).replace(/^\w{0,2}["'`]|^\W/, "");
    if (/\s/.test(string)) {
      for (const named of string.match(/(?<!\S)\S+[./]\w+/g) ?? []) paths.add(named);
      continue;
    }
    if (/\*.*[.{]\w/.test(string) && !string.startsWith("!")) globs.push(globFrom(posix.dirname(path), string));
    paths.add(string);
    const around = text.slice(Math.max(0, start - 2), end + 2);
    if (!/[+{%]/.test(around)) continue;
    for (const [, prefix] of around.matchAll(PREFIX)) prefixes.push(prefix as string);
    for (const [, suffix] of around.matchAll(SUFFIX)) suffixes.push(suffix as string);
  }
  // A copy, since a slice would keep the whole text in memory.
  return JSON.parse(JSON.stringify({ paths: [...paths], globs, prefixes, suffixes }));
}

/** A glob that starts at no dot may be joined to any folder, and one for built files stands for their sources. */
function globFrom(folder: string, written: string): string {
  const glob = written.replace(/\.js$/, ".[jt]s");
  if (/^\/?\.\.?\//.test(glob)) return posix.join(folder, glob);
  const below = glob.replace(/^([@~]|dist|build)?\//, "");
  return PICKS_BY_NAME.test(below) || /^\w/.test(below) ? `**/${below}` : "";
}
