/** The names that a file writes. The graph misses some uses, so a name that it cannot account for counts as one. */

import { cached } from "../../base/cached.ts";
import { EMPTY_HASH, hashText } from "../../base/digest.ts";
import { forEachStretch } from "../../base/spans.ts";
import type { Source, Standing, WholeImport } from "../../languages/api/analysis/analysis.ts";
import { nameStartOf } from "../../languages/api/analysis/reading.ts";
import type { CodeFile } from "../structure/codebase.ts";
import { perFile, sourceOf } from "../structure/source.ts";

const MAX_PATH_CHARS = 300;
const SEPARATOR = /[/\\.:]/;
/** The fixed part of a name that is put together, as in `"visit_" + kind` or `${kind}Handler`. */
const PREFIX = /(?<!\w)(\w{2,})(?:\$?\{|%s|["'`]\s*\+)/g;
const SUFFIX = /(?:\}|%s|\+\s*["'`])([A-Z_]\w{2,})/g;

export interface Mentions {
  /** The hashes of the words in code and strings, by the position of the symbol around them. The file's own is -1. */
  words: Map<number, number[]>;
  /** The hashes of the parts of each string that may be a path, and of the last one before any wildcard. */
  paths: { line: number; parts: number[]; folder?: number }[];
  prefixes: string[];
  suffixes: string[];
  /** By position. Empty for a language that is not judged. */
  standings: Standing[];
  loading?: "run" | "read";
  wholeImports: WholeImport[];
}

/** FNV-1a, cut to a small integer. A collision can only keep a symbol alive. */
export function hashOf(text: string, start = 0, end = text.length): number {
  return hashText(text, EMPTY_HASH, start, end) >> 2;
}

const IS_ASCII_LETTER = Uint8Array.from({ length: 128 }, (_, unit) => Number(/\w/.test(String.fromCharCode(unit))));
const isLetter = (unit: number): boolean =>
  unit < 128 ? IS_ASCII_LETTER[unit] === 1 : !/[\s\p{P}]/u.test(String.fromCharCode(unit));

/** `#total` and `$total` are sought as `total`. */
export function hashOfSymbolName(name: string): number {
  let start = 0;
  while (start < name.length && !isLetter(name.charCodeAt(start))) start++;
  let end = start;
  while (end < name.length && isLetter(name.charCodeAt(end))) end++;
  return hashOf(name, start, end);
}

function wordsIn(source: Source): Mentions["words"] {
  const { text } = source;
  const { comments } = source.syntax;
  // An interface's method asks for its namesakes, whether or not anything calls it.
  const shapes = new Set(source.symbols.flatMap(({ id, kind }) => (kind === "interface" || kind === "type" ? id : [])));
  const declared = source.symbols.filter(({ parent = "" }) => !shapes.has(parent));
  const declarations = new Set(declared.map((symbol) => nameStartOf(source, symbol)));
  const words = new Map<number, Set<number>>();
  let nextComment = 0;
  forEachStretch(source.symbols, text.length, (owner, from, to) => {
    const own = cached(words, owner, () => new Set<number>());
    for (let at = from; at < to; at++) {
      const comment = comments[nextComment];
      if (comment && at >= comment.start) {
        at = Math.max(at, comment.end) - 1;
        nextComment++;
      } else if (isLetter(text.charCodeAt(at))) {
        const start = at;
        while (at + 1 < to && isLetter(text.charCodeAt(at + 1))) at++;
        if (!declarations.has(start)) own.add(hashOf(text, start, at + 1));
      }
    }
  });
  return new Map([...words].map(([owner, own]) => [owner, [...own]]));
}

export const mentionsIn = perFile((project, { path, analysis }: CodeFile): Mentions => {
  const source = sourceOf(project, path);
  const { text, syntax, lines } = source;
  const paths: Mentions["paths"] = [];
  const [prefixes, suffixes] = [new Set<string>(), new Set<string>()];
  for (const { start, end } of syntax.strings) {
    if (end - start > MAX_PATH_CHARS) continue;
    const string = text.slice(start, end - 1).replace(/^\w{0,2}["'`]|^\W/, "");
    const isPhrase = /\s/.test(string);
    const named = isPhrase ? string.match(/(?<!\S)\S+[./]\w+/g)?.join("/") : string;
    if (named) {
      // `from "bakery/ovens"` means one module, and not every file of that folder.
      const isSpecifier =
        /\b(from|import|module)\s$/.test(text.slice(Math.max(0, start - 8), start)) && !/[*{]/.test(named);
      const parts = named.split(SEPARATOR).map((part) => hashOf(part));
      const folder = hashOf(
        named
          .replace(/[*$%{].*/, "")
          .split(SEPARATOR)
          .findLast(Boolean) ?? "",
      );
      paths.push({ line: lines.lineAt(start), parts, folder: isSpecifier || isPhrase ? undefined : folder });
    }
    const around = text.slice(Math.max(0, start - 2), end + 2);
    if (isPhrase || !/[+{%]/.test(around)) continue;
    for (const [, prefix] of around.matchAll(PREFIX)) prefixes.add(prefix as string);
    for (const [, suffix] of around.matchAll(SUFFIX)) suffixes.add(suffix as string);
  }
  const liveness = analysis?.liveness;
  return {
    words: wordsIn(source),
    paths,
    // A copy, since a slice would keep the whole text in memory.
    ...structuredClone({ prefixes: [...prefixes], suffixes: [...suffixes] }),
    standings: liveness?.standingsIn(source) ?? [],
    loading: liveness?.modules?.loadingOf(source),
    wholeImports: liveness?.modules?.wholeImportsIn(source) ?? [],
  };
});
