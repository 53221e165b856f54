import { posix } from "node:path";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Gap } from "../coverage/gaps.ts";
import { byLanguage, type Codebase, productFiles, type Within } from "../structure/codebase.ts";
import { manifestFinder } from "../structure/packages.ts";
import { keepEntries } from "./entries.ts";
import { type FileUnits, isTopLevel, Liveness, type Unit } from "./liveness.ts";
import { hashOf } from "./mentions.ts";
import { isSearched, namedOutside } from "./outside-names.ts";

/** Too many strings name these for one to say that the folder's files are loaded. */
const SOURCE_ROOT = /^(src|lib|source|app|\.)$/;

export interface DeadCode {
  /** Largest first. A class stands for its members. `usedBy` is dead too, and has to go with it. */
  symbols: { symbol: CodeSymbol; usedBy?: CodeSymbol }[];
  /** Those that can go whole. Their symbols are listed as well. */
  files: string[];
  testOnly: CodeSymbol[];
  /** Alive, but only their own file needs them. */
  needlessExports: CodeSymbol[];
  notJudged: { language: string; files: number }[];
  /** The folders of packages whose API could not be traced to sources, so that all their exports count as used. */
  unknownApis: string[];
  unsearched: Gap[];
}

export interface DeadCodeOptions {
  within?: Within;
  /** Judges a library's public symbols as if nothing outside the project used them. */
  includePublic?: boolean;
}

type Findings = Omit<DeadCode, "notJudged">;

const latest = new WeakMap<Codebase, { key: string; findings: Findings }>();

export function deadCode(project: Project, base: Codebase, options: DeadCodeOptions = {}): DeadCode {
  const { within = () => true, includePublic = false } = options;
  // Files outside the index keep code alive too, and the generation does not follow them.
  const others = project.allPaths.filter((path) => !project.files.has(path) && isSearched(base, path));
  const stamps = others.map((path) => project.stampOf(path));
  const key = JSON.stringify([includePublic, others, stamps, project.absent]);
  const known = latest.get(base);
  const findings = known?.key === key ? known.findings : findDead(project, base, includePublic);
  if (stamps.every(Boolean)) latest.set(base, { key, findings });
  return {
    ...findings,
    symbols: findings.symbols.filter(({ symbol }) => within(symbol.file)),
    files: findings.files.filter((path) => within(path)),
    testOnly: findings.testOnly.filter(({ file }) => within(file)),
    needlessExports: findings.needlessExports.filter(({ file }) => within(file)),
    notJudged: byLanguage(productFiles(base, within).filter(({ analysis }) => !analysis?.liveness)),
  };
}

function findDead(project: Project, base: Codebase, includePublic: boolean): Findings {
  const liveness = new Liveness(project, base);
  const broken = new Set(project.skipped.map(({ path }) => path));
  const isJudged = ({ role, analysis, path }: FileUnits) =>
    role === "product" && !!analysis?.liveness && !broken.has(path);
  const judged = liveness.files.filter(isJudged);
  for (const { units } of liveness.files.filter((file) => !isJudged(file))) {
    for (const unit of units) if (!unit.isTest) liveness.keep(unit);
  }
  const unknownApis = keepEntries(liveness, Map.groupBy(judged, manifestFinder(project, base)), includePublic);

  const doubtful = judged.flatMap(({ units }) => units.filter((unit) => !unit.aliveFor || isNeedlessExport(unit)));
  const nameOf = ({ owner, symbol }: Unit) => (owner ? symbol.name : stemOf(symbol.file));
  const { found, unsearched } = namedOutside(project, base, doubtful.map(nameOf));
  for (const unit of doubtful.filter((each) => found.has(nameOf(each)))) {
    unit.isUsedElsewhere = true;
    if (!unit.owner) liveness.open(unit.file);
    else if (isTopLevel(unit)) liveness.keep(unit);
    else liveness.keepWithOwner(unit);
  }
  const { tests = [], others = [] } = Object.groupBy(liveness.files, ({ role }) =>
    role === "test" ? "tests" : "others",
  );
  keepNamedByStrings(liveness, judged, others);

  liveness.cause = "tests";
  for (const unit of liveness.units.values()) if (unit.isTest) liveness.keep(unit);
  keepNamedByStrings(liveness, judged, tests);

  const units = judged.flatMap((file) => file.units.slice(1)).filter((unit) => !unit.isTest);
  const outermost = (cause?: Unit["aliveFor"]) =>
    units.filter(
      ({ aliveFor, symbol }) =>
        aliveFor === cause &&
        (symbol.parent === symbol.file || liveness.units.get(symbol.parent ?? "")?.aliveFor !== cause),
    );
  const deadUsers = deadUsersIn(liveness);
  return {
    symbols: largestFirst(outermost(undefined)).map((symbol) => ({ symbol, usedBy: deadUsers.get(symbol.id) })),
    files: judged.filter(isDeadFile).map(({ path }) => path),
    testOnly: largestFirst(outermost("tests")),
    needlessExports: units.filter(isNeedlessExport).map(({ symbol }) => symbol),
    unknownApis,
    unsearched,
  };
}

/** `oven` for `oven.ts` and for `oven/index.ts`. */
function stemOf(path: string): string {
  const stem = posix.basename(path).split(".")[0] as string;
  return stem === "index" ? posix.basename(posix.dirname(path)) : stem;
}

/** Keeps what the strings of `sources` may load or look up: a file, a folder of files, or a name built from parts. */
function keepNamedByStrings(liveness: Liveness, judged: FileUnits[], sources: FileUnits[]): void {
  liveness.spread();
  const [parts, folders] = [new Set<number>(), new Set<number>()];
  for (const { mentions, units } of sources) {
    const resolved = new Set(units[0]?.edges.flatMap(({ relation, lines }) => (relation === "imports" ? lines : [])));
    for (const path of mentions.paths.filter(({ line }) => !resolved.has(line))) {
      for (const part of path.parts) parts.add(part);
      if (path.folder !== undefined) folders.add(path.folder);
    }
  }
  const prefixes = new Set(sources.flatMap(({ mentions }) => mentions.prefixes));
  const suffixes = new Set(sources.flatMap(({ mentions }) => mentions.suffixes));
  const isBuilt = (name: string) =>
    [...name.matchAll(/(?<=[^_]_)|(?<=.)(?=[A-Z_])/g)].some(
      ({ index }) => prefixes.has(name.slice(0, index)) || suffixes.has(name.slice(index)),
    );
  for (const file of judged) {
    const folder = posix.basename(file.folder);
    const isLoaded = parts.has(hashOf(stemOf(file.path))) || (!SOURCE_ROOT.test(folder) && folders.has(hashOf(folder)));
    if (isLoaded && !file.units[0]?.aliveFor) liveness.open(file);
    for (const unit of file.units) {
      if (unit.owner && !unit.aliveFor && !unit.standing.reach && isBuilt(unit.symbol.name))
        liveness.keepWithOwner(unit);
    }
  }
  liveness.spread();
}

function isNeedlessExport(unit: Unit): boolean {
  const { symbol, standing, file } = unit;
  // A type may have to stay exported for the declarations of what mentions it.
  const isValue = symbol.kind === "function" || symbol.kind === "variable";
  const canDrop = isValue && symbol.exported && !standing.kept && file.analysis?.liveness?.modules?.hasExportKeyword;
  return canDrop === true && unit.aliveFor === "product" && isTopLevel(unit) && !unit.isUsedElsewhere;
}

const isDeadFile = ({ units: [own, ...declared], analysis }: FileUnits): boolean =>
  !own?.aliveFor ||
  (analysis?.liveness?.dropsEmptyFiles === true && declared.length > 0 && declared.every(({ aliveFor }) => !aliveFor));

const largestFirst = (units: Unit[]): CodeSymbol[] =>
  units.map(({ symbol }) => symbol).sort((a, b) => b.endLine - b.startLine - (a.endLine - a.startLine));

/** For each dead symbol, one piece of dead code outside it that uses it. */
function deadUsersIn({ units }: Liveness): Map<string, CodeSymbol> {
  const users = new Map<string, CodeSymbol>();
  for (const { aliveFor, edges, symbol } of units.values()) {
    for (const { target } of aliveFor ? [] : edges) {
      const used = units.get(target)?.symbol;
      const isInside = used?.file === symbol.file && used.start <= symbol.start && symbol.end <= used.end;
      if (!isInside) users.set(target, symbol);
    }
  }
  return users;
}
