/** The imports and local variables that Go refuses because nothing uses them. */
import type { ImportSyntax, SyntaxDetail } from "../../model/syntax.ts";
import type { Refused } from "../api/uses.ts";

export function unusedIn(text: string, read: SyntaxDetail, oldImports: ImportSyntax[]): Refused[] {
  const words = read.tokens.map(({ start, end }) => text.slice(start, end));
  return [...unusedImports(words, read, oldImports), ...unusedVariables(words, read)];
}

function unusedImports(words: string[], { imports }: SyntaxDetail, oldImports: ImportSyntax[]): Refused[] {
  const qualifiers = new Set(words.filter((_, at) => words[at + 1] === "." && words[at - 1] !== "."));
  return imports.flatMap(({ from, names: [first], start }) => {
    if (!first || first.local === "*" || from === "C" || qualifiers.has(first.local)) return [];
    const isOld = oldImports.some((old) => old.from === from && old.names[0]?.local === first.local);
    // A package need not be named after its folder, so the name of a new one is known only from an alias.
    const isNamed = isOld || !from.endsWith(first.local) || STANDARD.test(from);
    return isNamed ? { at: start, message: `imports \`${from}\` and does not use it` } : [];
  });
}

const STANDARD =
  /^(bufio|bytes|cmp|context|errors|flag|fmt|maps|reflect|regexp|slices|sort|strconv|strings|syscall|(crypto|encoding|io|log|math|net|os|path|runtime|sync|testing|time|unicode)(\/[a-z]\D\w*)*)$/;

/** A name before `:=` that its function writes nowhere else. */
function unusedVariables(words: string[], { tokens, headers }: SyntaxDetail): Refused[] {
  const functions = headers.flat().flatMap(({ body }) => body ?? []);
  let next = 0;
  return functions.flatMap(({ start, end }) => {
    while ((tokens[next]?.start ?? Infinity) < start) next++;
    // `:=` may assign to a parameter or a named result.
    let first = next;
    while (first > 0 && !(words[first] === "func" && tokens[first - 1]?.kind === "layout")) first--;
    const counts = new Map<string, number>();
    const declared: number[] = [];
    for (let at = first; (tokens[at]?.end ?? Infinity) <= end; at++) {
      const word = words[at] as string;
      counts.set(word, (counts.get(word) ?? 0) + 1);
      for (let name = at - 1; word === ":=" && tokens[name]?.kind === "name"; name -= 2) {
        declared.push(name);
        if (words[name - 1] !== ",") break;
      }
    }
    return declared
      .filter((at) => words[at] !== "_" && counts.get(words[at] as string) === 1)
      .map((at) => ({ at: tokens[at]?.start ?? start, message: `declares \`${words[at]}\` and does not use it` }));
  });
}
