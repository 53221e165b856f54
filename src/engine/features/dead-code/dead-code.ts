/** Finds the symbols, files and exports that nothing alive needs. Doubt keeps a symbol alive. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Gap } from "../coverage/gaps.ts";
import { byLanguage, type Codebase, productFiles, type Within } from "../structure/codebase.ts";
import { manifestFinder } from "../structure/packages.ts";
import { keepEntries } from "./entries.ts";
import { followImports, setExportListsAside } from "./imports.ts";
import { type FileUnits, isBoundByResolver, isTopLevel, Liveness, type Unit } from "./liveness.ts";
import { keepLoadedByStrings, stemOf } from "./loaded-by-strings.ts";
import { keepMentioned, qualifiersOf, tieVariants } from "./namesakes.ts";
import { isSearched, namedOutside } from "./outside-names.ts";

/** One plain word, which occurs in many files that do not mean the symbol. */
const COMMON_NAME = /^_?[A-Za-z][a-z]*$/;

export interface DeadCode {
  /** Largest first. A class stands for its members. `usedBy` is dead too, and has to go with it, as do its exports in `forwardedBy`. */
  symbols: { symbol: CodeSymbol; usedBy?: CodeSymbol; forwardedBy: string[] }[];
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
    notJudged: byLanguage(productFiles(base, within).filter(({ analysis }) => !analysis?.deadCode)),
  };
}

function findDead(project: Project, base: Codebase, includePublic: boolean): Findings {
  const liveness = new Liveness(project, base);
  const broken = new Set(project.skipped.map(({ path }) => path));
  const isJudged = ({ role, analysis, path }: FileUnits) =>
    role === "product" && !!analysis?.deadCode && !broken.has(path);
  const judged = liveness.files.filter(isJudged);
  for (const { units } of liveness.files.filter((file) => !isJudged(file))) {
    for (const unit of units) if (!unit.isTest) liveness.keep(unit);
  }
  setExportListsAside(liveness);
  followImports(liveness, judged);
  tieVariants(liveness, judged);
  const unknownApis = keepEntries(liveness, Map.groupBy(judged, manifestFinder(project, base)), includePublic);

  const doubtful = () =>
    judged.flatMap(({ units }) => units.filter((unit) => !unit.aliveFor || isNeedlessExport(unit)));
  const isUnresolved = ({ path, analysis }: FileUnits) => broken.has(path) || !analysis?.deadCode;
  keepMentioned(
    liveness,
    doubtful().filter(({ owner }) => owner),
    isUnresolved,
  );
  const unsearched = keepUsedOutside(project, base, liveness, doubtful());
  const { tests = [], others = [] } = Object.groupBy(liveness.files, ({ role }) =>
    role === "test" ? "tests" : "others",
  );
  keepLoadedByStrings(liveness, judged, others);

  liveness.cause = "tests";
  for (const unit of liveness.units.values()) if (unit.isTest) liveness.keep(unit);
  keepLoadedByStrings(liveness, judged, tests);

  // A key, such as a table in a string, is no declaration that could be deleted.
  const units = judged
    .flatMap((file) => file.units.slice(1))
    .filter(({ isTest, symbol }) => !isTest && symbol.kind !== "key");
  const outermost = (cause?: Unit["aliveFor"]) =>
    units.filter(
      ({ aliveFor, symbol }) =>
        aliveFor === cause &&
        (symbol.parent === symbol.file || liveness.units.get(symbol.parent ?? "")?.aliveFor !== cause),
    );
  const deadUsers = deadUsersIn(liveness);
  return {
    symbols: largestFirst(outermost(undefined)).map((symbol) => ({
      symbol,
      usedBy: deadUsers.get(symbol.id),
      forwardedBy: [...new Set(liveness.units.get(symbol.id)?.forwardedBy?.map(({ path }) => path))],
    })),
    files: judged.filter(isDeadFile).map(({ path }) => path),
    testOnly: largestFirst(outermost("tests")),
    needlessExports: units.filter(isNeedlessExport).map(({ symbol }) => symbol),
    unknownApis,
    unsearched,
  };
}

/** Keeps what a file outside the codebase has an edge to, or names. Returns the files that could not be searched. */
function keepUsedOutside(project: Project, base: Codebase, liveness: Liveness, doubtful: Unit[]): Gap[] {
  const sought = doubtful.map((unit) => {
    const name = unit.owner ? unit.symbol.name : stemOf(unit.symbol.file);
    const isCommon = isBoundByResolver(unit) && COMMON_NAME.test(name);
    return { unit, name, qualifiers: isCommon ? qualifiersOf(unit) : undefined };
  });
  const { found, unsearched } = namedOutside(project, base, sought);
  const hasOutsideUser = ({ symbol }: Unit) =>
    project.linkedGraph?.boundTo(symbol.id).some(({ source }) => !base.symbols.has(source));
  for (const { unit } of sought.filter((each) => found.has(each) || hasOutsideUser(each.unit))) {
    unit.isUsedElsewhere = true;
    if (!unit.owner) liveness.open(unit.file);
    else if (isTopLevel(unit)) liveness.keep(unit);
    else liveness.keepWithOwner(unit);
  }
  return unsearched;
}

function isNeedlessExport(unit: Unit): boolean {
  const { symbol, rule, file } = unit;
  // A type may have to stay exported for the declarations of what mentions it.
  const isValue = symbol.kind === "function" || symbol.kind === "variable";
  const canDrop = isValue && symbol.exported && !rule.kept && file.analysis?.deadCode?.modules?.hasExportKeyword;
  return canDrop === true && unit.aliveFor === "product" && isTopLevel(unit) && !unit.isUsedElsewhere;
}

const isDeadFile = ({ units: [own, ...declared], analysis }: FileUnits): boolean =>
  !own?.aliveFor ||
  (analysis?.deadCode?.dropsEmptyFiles === true && declared.length > 0 && declared.every(({ aliveFor }) => !aliveFor));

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
