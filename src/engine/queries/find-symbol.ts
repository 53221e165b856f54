import { pathInside } from "../../workspace/paths.ts";
import { Refusal } from "../base/refusal.ts";
import type { CodeSymbol } from "../model/graph.ts";
import type { Project } from "../model/project.ts";
import { similarSymbols, symbolsCalled } from "../search/names.ts";

const MAX_CANDIDATES = 20;

/** The one symbol that an id, a bare or qualified name, or a file's path stands for. */
export function findSymbol(project: Project, idOrName: string): CodeSymbol {
  const wanted = idOrName.trim();
  const exact = project.symbol(wanted);
  if (exact) return exact;
  const named = symbolsCalled(project, wanted);
  const candidates = named.length > 0 ? named : symbolsAtPath(project, wanted);
  if (candidates.length > 1) throw ambiguous(wanted, candidates);
  if (candidates[0]) return candidates[0];

  const suggestions = similarSymbols(project, wanted).map((symbol) => symbol.id);
  const hint = suggestions.length > 0 ? ` Similar: ${suggestions.join(", ")}.` : "";
  throw new Refusal(
    "not_found_or_not_authorized",
    "symbol_not_found",
    `No indexed symbol or file is called "${wanted}".${hint} Find its id with tracedecay_search, or use tracedecay_grep for text and for names from dependencies.`,
    { suggestions },
  );
}

/** Reads `wanted` as `path` or `path#name`, where the path may be absolute or lack its first folders. */
function symbolsAtPath(project: Project, wanted: string): CodeSymbol[] {
  const mark = wanted.indexOf("#");
  const [path, name] = mark < 0 ? [wanted, undefined] : [wanted.slice(0, mark), wanted.slice(mark + 1)];
  const files = filesEndingIn(project, path);
  if (name === undefined) return files.flatMap((file) => project.symbol(file) ?? []);
  const exact = files.flatMap((file) => project.symbol(`${file}#${name}`) ?? []);
  return exact.length > 0 ? exact : symbolsCalled(project, name).filter((symbol) => files.includes(symbol.file));
}

/** The indexed file at `path`, or else those whose paths end in it. */
export function filesEndingIn(project: Project, path: string): string[] {
  const inside = pathInside(project.root, path);
  if (!inside) return [];
  if (project.files.has(inside)) return [inside];
  return [...project.files.keys()].filter((file) => file.endsWith(`/${inside}`));
}

function ambiguous(wanted: string, candidates: readonly CodeSymbol[]): Refusal {
  const shown = candidates.toSorted((a, b) => Number(b.exported) - Number(a.exported)).slice(0, MAX_CANDIDATES);
  const lines = shown.map(({ id, kind, line }) => `${id} (${kind}, line ${line})`);
  if (candidates.length > shown.length) {
    lines.push(`...and ${candidates.length - shown.length} more. Narrow it down as Class.name or path#name.`);
  }
  return new Refusal(
    "invalid_request",
    "ambiguous_symbol",
    `"${wanted}" names ${candidates.length} symbols. Repeat the call with one of these ids:\n${lines.join("\n")}`,
    { candidates: shown.map((symbol) => symbol.id) },
  );
}
