import { posix } from "node:path";
import { languageNamed, languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { isConstructor } from "../graph/dependents.ts";
import { endingOf, groupOfFile, kindOf } from "./file-kinds.ts";
import { hashOfName, holds, type Reading, wordsOf } from "./file-words.ts";

/** What one call searches at most. The files past it are reported as not searched. */
export const SEARCH_MEGABYTES = 48;

/** A place that the graph cannot see into, and that may use the symbols asked about. */
export interface Gap {
  path: string;
  /** The rest of a sentence that begins with the path. */
  reason: string;
  /** The names that occur in it. Empty if it could not be searched, so that any may. */
  names: string[];
  /** It holds no uses itself, but decides what other files' imports mean. */
  isManifest?: boolean;
}

interface Uncovered {
  path: string;
  reason: string;
  reading: Reading;
}

const unparsedByScan = new WeakMap<readonly string[], { generation: string; files: Uncovered[] }>();

/** Files that may hold code and whose uses the graph lacks: code first, then settings. */
function unparsedFiles(project: Project): Uncovered[] {
  const { allPaths, generation, files } = project;
  const known = unparsedByScan.get(allPaths);
  if (known?.generation === generation) return known.files;
  const skipped = new Set(project.skipped.map(({ path }) => path));
  const isResolved = (path: string) => {
    const language = files.get(path)?.language;
    return language !== undefined && languageNamed(language).tier === "resolved";
  };
  const { code = [], settings = [] } = Object.groupBy(
    allPaths.filter((path) => !isResolved(path) && !skipped.has(path)),
    kindOf,
  );
  const described = (reading: Reading) => (path: string) => ({
    path,
    reason: files.has(path) ? "is indexed without all its uses" : "is in no indexed language",
    reading,
  });
  const unparsed = [...code.map(described("code")), ...settings.map(described("settings"))];
  unparsedByScan.set(allPaths, { generation, files: unparsed });
  return unparsed;
}

/** How many files that may hold code are in no indexed language, by ending, most first. */
export function unreadKinds(project: Project): { ending: string; count: number }[] {
  const code = unparsedFiles(project).filter(({ path, reading }) => reading === "code" && !project.files.has(path));
  return [...Map.groupBy(code, ({ path }) => endingOf(path))]
    .map(([ending, files]) => ({ ending, count: files.length }))
    .sort((a, b) => b.count - a.count);
}

/** Where `names` occur outside the graph, then the places that could not be searched for them. `groups` are the link groups that declare them. */
export function gapsFor(project: Project, names: Iterable<string>, groups?: ReadonlySet<string | undefined>): Gap[] {
  // Had it been parsed, a source of another resolved language would have given no edge either.
  const isApart = (path: string) =>
    groups !== undefined && languageOf(path)?.tier === "resolved" && !groups.has(groupOfFile(project, path));
  const sought = [...new Set(names)].flatMap((name) => {
    const hash = hashOfName(name);
    return hash === undefined ? [] : { name, hash };
  });
  const skipped = project.skipped.flatMap((file): Uncovered[] => {
    const kind = kindOf(file.path);
    return kind === "inert" || isApart(file.path) ? [] : [{ ...file, reading: kind === "code" ? "source" : kind }];
  });
  const found: Gap[] = [];
  const unsearched: Gap[] = [];
  let budget = SEARCH_MEGABYTES * 2 ** 20;
  for (const { path, reason, reading } of sought.length > 0 ? [...skipped, ...unparsedFiles(project)] : []) {
    if (budget < 0) {
      unsearched.push({ path, reason: `lies past the ${SEARCH_MEGABYTES} MB that one call searches`, names: [] });
      continue;
    }
    const words = wordsOf(project, path, reading);
    budget -= words.bytes;
    const held = sought
      .filter(({ name, hash }) => holds(words, hash) && !isOnlyDeclared(project, path, name))
      .map(({ name }) => name);
    if (held.length > 0) found.push({ path, reason, names: held });
    if (words.problem) unsearched.push({ path, reason: reading === "source" ? reason : words.problem, names: [] });
  }
  const absent = project.absent.filter(({ path }) => kindOf(path) === "code" && !isApart(path));
  return [...found, ...absent.map(({ path, reason }) => ({ path, reason, names: [] })), ...unsearched];
}

/** A name's own declaration is no use of it. */
function isOnlyDeclared(project: Project, path: string, name: string): boolean {
  const declared = project.files.has(path)
    ? project.symbolsIn(path).filter((symbol) => symbol.name === name).length
    : 0;
  return declared > 0 && project.read(path).split(name).length - 1 <= declared;
}

/** What other files would write to use `symbols`. A file stands for its top level. */
export function namesOf(project: Project, symbols: readonly CodeSymbol[]): string[] {
  return symbols.flatMap((symbol) => {
    if (isConstructor(project, symbol)) return project.symbol(symbol.parent ?? "")?.name ?? [];
    if (symbol.kind !== "file") return symbol.name;
    const declared = project
      .symbolsIn(symbol.file)
      .filter(({ parent, kind }) => parent === symbol.id && kind !== "key");
    const exported = declared.filter(({ exported }) => exported);
    const visible = exported.length > 0 ? exported : declared;
    return visible.length > 0 ? visible.map(({ name }) => name) : posix.parse(symbol.file).name;
  });
}
