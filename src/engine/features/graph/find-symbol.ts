import { pathInside } from "../../../workspace/paths.ts";
import { LineMap } from "../../base/line-map.ts";
import { isMigration } from "../../base/migrations.ts";
import { Refusal } from "../../base/refusal.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { languageOf } from "../../languages/registry.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import { typedUrl } from "../../model/names.ts";
import type { Project } from "../../model/project.ts";
import { preferCode, similarSymbols, symbolsCalled } from "../search/names.ts";
import { type NodeReading, parseNodeId, spellingsOf } from "../search/node-id.ts";
import { symbolAt } from "./enclosing.ts";
import { withDefinitions } from "./prototypes.ts";

const MAX_CANDIDATES = 20;

/** The one symbol that an id, a bare or qualified name, a file's path or a `file:line` stands for. */
export function findSymbol(project: Project, idOrName: string): CodeSymbol {
  const wanted = idOrName.trim();
  return theOne(project, wanted, symbolsMeant(project, wanted));
}

/** Like `findSymbol`, and it may also be a URL, a template, a key or another name that joins an application. */
export async function findNode(project: Project, idOrName: string): Promise<CodeSymbol> {
  const wanted = idOrName.trim();
  const meant = await withDefinitions(project, await nodesMeant(project, wanted));
  // Each language's file repeats a key, and code uses one of them.
  const isRepeatedKey = meant.length > 1 && meant.every(({ kind }) => kind === "key");
  const used = isRepeatedKey ? (await nodesCalled(project, wanted)).filter(({ id }) => project.symbol(id)) : [];
  return theOne(project, wanted, used.length > 0 ? used : meant);
}

export async function nodesMeant(project: Project, wanted: string): Promise<readonly CodeSymbol[]> {
  const symbols = symbolsMeant(project, wanted);
  if (symbols.length > 0) return symbols;
  const nodes = await nodesCalled(project, wanted);
  return nodes.length > 0 ? nodes : madeByMacros(project, wanted);
}

/** `DEFINE(int, heat) { … }` is named as it is written, and called as `heat`. */
function madeByMacros(project: Project, name: string): CodeSymbol[] {
  const isMade = (known: string) => /^\w+\(([\w,*]+)\)$/.exec(known)?.[1]?.split(",").includes(name);
  return project
    .symbolNames()
    .filter(isMade)
    .flatMap((known) => project.symbolsNamed(known).filter(isCallable));
}

const nodesCalled = async (project: Project, name: string) =>
  (await (await project.graph()).names?.nodesCalled(name)) ?? [];

/** A migration repeats what a schema declares. */
function preferSchema(symbols: readonly CodeSymbol[]): readonly CodeSymbol[] {
  const isData = ({ file }: CodeSymbol) => languageOf(file)?.tier === "data";
  const current = symbols.filter((symbol) => !(isData(symbol) && isMigration(symbol.file)));
  return current.some((symbol) => isData(symbol) && symbol.kind !== "key") ? current : symbols;
}

function theOne(project: Project, wanted: string, meant: readonly CodeSymbol[]): CodeSymbol {
  const candidates = preferCode(preferSchema(meant));
  if (candidates.length > 1) throw ambiguous(wanted, candidates);
  if (candidates[0]) return candidates[0];

  if (typedUrl(wanted)?.qualifier) {
    const next = "tracedecay_routes lists them, and says which frameworks are not read.";
    throw new Refusal("not_found_or_not_authorized", "symbol_not_found", `No known route takes "${wanted}". ${next}`);
  }
  const suggestions = similarSymbols(project, wanted).map((symbol) => symbol.id);
  const hint = suggestions.length > 0 ? ` Similar: ${suggestions.join(", ")}.` : "";
  throw new Refusal(
    "not_found_or_not_authorized",
    "symbol_not_found",
    `No indexed symbol or file is called "${wanted}".${hint} Find its id with tracedecay_search, or use tracedecay_grep for text and for names from dependencies.`,
    { suggestions },
  );
}

/** All that `wanted` may stand for, in any form that `parseNodeId` knows. */
export function symbolsMeant(project: Project, wanted: string): readonly CodeSymbol[] {
  const exact = project.symbol(wanted);
  if (exact) return [exact];
  // A name may look like anything: `operator()`, a heading, a route.
  const literal = project.symbolsNamed(wanted);
  if (literal.length > 0) return literal;
  for (const reading of parseNodeId(wanted)) {
    const found = symbolsRead(project, reading);
    if (found.length > 0) return found;
  }
  return [];
}

function symbolsRead(project: Project, { path, name, line, column }: NodeReading): readonly CodeSymbol[] {
  if (path === undefined) return symbolsCalled(project, name as string);
  const files = filesEndingIn(project, path);
  if (line !== undefined) return symbolsOnLine(project, files, line, column);
  if (name === undefined) return files.flatMap((file) => project.symbol(file) ?? []);
  const exact = files.flatMap((file) => project.symbol(`${file}#${name}`) ?? []);
  if (exact.length > 0) return exact;
  const inFiles = symbolsCalled(project, name).filter((symbol) => files.includes(symbol.file));
  const namesakes = inFiles.filter((symbol) => qualifiedName(symbol) === name);
  return namesakes.length > 0 ? namesakes : inFiles;
}

/** A line outside every declaration means its file. */
function symbolsOnLine(project: Project, paths: string[], line: number, column?: number): CodeSymbol[] {
  const files = paths.flatMap((path) => project.symbol(path) ?? []);
  const longEnough = files.filter(({ endLine }) => line >= 1 && line <= endLine);
  if (files[0] && longEnough.length === 0) {
    const message = `${files[0].id} has no line ${line}: its lines are 1 to ${files[0].endLine}. Give one of those, or a name.`;
    throw new Refusal("not_found_or_not_authorized", "symbol_not_found", message, { suggestions: [] });
  }
  return longEnough.map((file) => {
    const offset = column && (new LineMap(project.read(file.id)).startOf(line) ?? 0) + column - 1;
    return symbolAt(project, file.id, line, offset) ?? file;
  });
}

/** The indexed file at `path`, or else those whose paths end in it. */
export function filesEndingIn(project: Project, path: string): string[] {
  const inside = pathInside(project.root, path);
  if (!inside) return [];
  const spellings = spellingsOf(inside);
  const exact = spellings.find((spelling) => project.files.has(spelling));
  if (exact) return [exact];
  const endings = spellings.map((spelling) => `/${spelling}`);
  return [...project.files.keys()].filter((file) => endings.some((ending) => file.endsWith(ending)));
}

function ambiguous(wanted: string, candidates: readonly CodeSymbol[]): Refusal {
  const shown = candidates.toSorted((a, b) => Number(b.exported) - Number(a.exported)).slice(0, MAX_CANDIDATES);
  const lines = shown.map(({ id, kind, line, signature }) =>
    kind === "file" ? `${id} (file)` : `${id} (${kind}, line ${line}) ${signature}`,
  );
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
