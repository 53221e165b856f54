import { distance } from "fastest-levenshtein";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { plainNodeName, spellingsOf } from "./node-id.ts";
import { qualifiedBy } from "./qualifiers.ts";

export type PathFilter = (path: string) => boolean;

const MAX_SUGGESTIONS = 5;
/** Edit distance costs the product of two lengths. */
const MAX_COMPARED = 100;

/** The declarations of `refresh`, `Session.refresh` or `Session::refresh`. A qualifier may also be a namespace or a path. */
export function symbolsCalled(project: Project, name: string): readonly CodeSymbol[] {
  const named = (text: string) => spellingsOf(text).flatMap((spelling) => project.symbolsNamed(spelling));
  const literal = named(name);
  const plain = plainNodeName(name).normalize();
  const parts = plain.split(".");
  if (literal.length > 0 || (parts.length === 1 && plain === name)) return literal;
  const namesakes = named(parts.at(-1) as string);
  const members = namesakes.filter((symbol) => `.${qualifiedName(symbol).normalize()}`.endsWith(`.${plain}`));
  if (members.length > 0) return members;
  return qualifiedBy(project, namesakes, plain);
}

/** Symbols whose names are a slip of the pen away from `wanted`, or contain it; the closest first. */
export function similarSymbols(project: Project, wanted: string, within?: PathFilter): CodeSymbol[] {
  const name = (
    plainNodeName(wanted)
      .normalize()
      .split(/[#.:/]/)
      .findLast(Boolean) ?? ""
  ).toLowerCase();
  if (name.length > MAX_COMPARED || name === "") return [];
  const allowed = Math.floor(name.length / 4);
  const near = project.symbolNames().flatMap((known) => {
    const other = known.toLowerCase();
    const extra = other.length - name.length;
    const gap = Math.abs(extra) <= allowed ? distance(name, other) : Number.POSITIVE_INFINITY;
    if (gap <= allowed) return { known, gap };
    return name.length > 1 && other.includes(name) ? { known, gap: allowed + extra } : [];
  });
  const found: CodeSymbol[] = [];
  for (const [, names] of [...Map.groupBy(near, ({ gap }) => gap)].sort(([a], [b]) => a - b)) {
    if (found.length >= MAX_SUGGESTIONS) break;
    const symbols = names
      .flatMap(({ known }) => project.symbolsNamed(known))
      .filter(({ file }) => within?.(file) ?? true);
    symbols.sort((a, b) => Number(b.exported) - Number(a.exported));
    found.push(...symbols.slice(0, MAX_SUGGESTIONS - found.length));
  }
  return found;
}

/** A heading or a setting often bears the name of the code that it is about. */
export function preferCode(symbols: readonly CodeSymbol[]): readonly CodeSymbol[] {
  const code = symbols.filter(({ kind }) => kind !== "key");
  return code.length > 0 ? code : symbols;
}
