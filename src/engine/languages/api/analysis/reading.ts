/** The parts from which a language builds its `Analysis`. */
import { posix } from "node:path";
import { parse } from "smol-toml";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { ProjectFiles } from "../testing/testing.ts";
import type { Source, Standing } from "./analysis.ts";

export const ALWAYS: Standing = { kept: "always" };
export const WITH_OWNER: Standing = { kept: "with_owner" };

export interface Declared {
  symbol: CodeSymbol;
  /** Nothing at the top level. */
  parent?: CodeSymbol;
  /** The code from its first attribute or decorator up to its name. */
  head: string;
}

const ATTRIBUTE = /^\s*(@|#\[)[^{;]*$/;

/** Judges each symbol of a file. What a function or a value holds is part of it, and is not judged apart. */
export function standingsBy(source: Source, judge: (declared: Declared) => Standing): Standing[] {
  const byId = new Map(source.symbols.map((symbol) => [symbol.id, symbol]));
  const holdsCode = (symbol?: CodeSymbol): boolean =>
    symbol !== undefined &&
    (["function", "method", "variable", "field"].includes(symbol.kind) || holdsCode(byId.get(symbol.parent ?? "")));
  return source.symbols.map((symbol) => {
    const parent = byId.get(symbol.parent ?? "");
    return holdsCode(parent) ? WITH_OWNER : judge({ symbol, parent, head: headOf(source, symbol) });
  });
}

function headOf(source: Source, symbol: CodeSymbol): string {
  let [line, start] = [symbol.startLine, symbol.start];
  while (line > 1 && ATTRIBUTE.test(lineOf(source, line - 1))) start = source.lines.startOf(--line) as number;
  return source.code.slice(start, nameStartOf(source, symbol));
}

export const nameStartOf = ({ lines }: Source, { line, column }: CodeSymbol): number =>
  (lines.startOf(line) ?? 0) + column - 1;

/** The code that follows a symbol's name, to the end of its declaration. */
export const tailOf = (source: Source, symbol: CodeSymbol): string =>
  source.code.slice(nameStartOf(source, symbol) + symbol.name.length, symbol.end);

export const lineOf = ({ code, lines }: Source, line: number): string =>
  code.slice(lines.startOf(line) ?? code.length, lines.startOf(line + 1));

/** A header up to its opening brace, without what stands between pairs of brackets, such as type arguments. */
export function outside(open: string, close: string, text: string): string {
  let [kept, depth] = ["", 0];
  for (const character of text) {
    if (character === open) depth++;
    else if (character === close && depth > 0) depth--;
    else if (depth === 0 && character === "{") break;
    else if (depth === 0) kept += character;
  }
  return kept;
}

/** The names after `extends` and `implements`, given what follows a class's name. */
export const basesAfter = (tail: string): string[] =>
  outside("<", ">", tail.slice(0, 2000))
    .replace(/\bpermits\b[\s\S]*/, "")
    .replace(/\([\s\S]*\)/, "")
    .split(/\b(?:extends|implements)\b|,/)
    .slice(1)
    .map((base) => base.trim());

export const besides = (files: ProjectFiles, manifest: string): readonly string[] =>
  files.namesIn(posix.dirname(manifest));

/** A table of a TOML file. It is empty if the file has none there, or does not parse. */
export function tomlTable(text: string, ...keys: string[]): Record<string, unknown> {
  try {
    const table = keys.reduce<unknown>((outer, key) => Object(outer)[key], parse(text));
    return typeof table === "object" ? { ...table } : {};
  } catch {
    return {};
  }
}
