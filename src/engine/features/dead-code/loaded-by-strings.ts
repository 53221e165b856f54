/** Keeps what a string may load or look up: a file, the files of a glob or a folder, or a name built from parts. */
import { posix } from "node:path";
import picomatch from "picomatch";
import { nameOf } from "../../base/folders.ts";
import { type FileUnits, isBoundByResolver, isTopLevel, type Liveness } from "./liveness.ts";
import { PICKS_BY_NAME } from "./string-clues.ts";

const MAX_WILDCARDS = 6;
const SEPARATOR = /[/\\.:]/;
const MEMBER_PATH = /^(?:\w+\.)+(\w+)[.:](\w+)$/;
/** Too many strings name these for one to say that the folder's files are loaded. */
const SOURCE_ROOT = /^(src|lib|source|app|\.)$/;

/** `oven` for `oven.ts`, `oven/index.ts` and `oven/__init__.py`. */
export function stemOf(path: string): string {
  const stem = nameOf(path).split(".")[0] as string;
  return stem === "index" || stem === "__init__" || stem === "mod" ? nameOf(posix.dirname(path)) : stem;
}

/** `sources` are the files whose strings count. */
export function keepLoadedByStrings(liveness: Liveness, judged: FileUnits[], sources: FileUnits[]): void {
  liveness.spread();
  const modules = judged.filter(({ analysis }) => analysis?.deadCode?.modules);
  const toMembers = keepNamedMembers(liveness, modules, sources);
  const isLoaded = loadedBy(sources, toMembers, liveness.cause === "product");
  for (const file of modules) if (isLoaded(file)) liveness.open(file);

  const prefixes = new Set(sources.flatMap(({ facts }) => facts.prefixes));
  const suffixes = new Set(sources.flatMap(({ facts }) => facts.suffixes));
  const isBuilt = (name: string) =>
    [...name.matchAll(/(?<=[^_]_)|(?<=.)(?=[A-Z_])/g)].some(
      ({ index }) => prefixes.has(name.slice(0, index)) || suffixes.has(name.slice(index)),
    );
  for (const unit of judged.flatMap(({ units }) => units.slice(1).filter(({ aliveFor }) => !aliveFor))) {
    // A function is looked up in its module, which then counts as used whole.
    if (!isBoundByResolver(unit) && !unit.rule.visibleIn && isBuilt(unit.symbol.name)) liveness.keepWithOwner(unit);
  }
  liveness.spread();
}

/** `shop.middleware.timing` loads its module for that one name. Returns the strings that are such paths. */
function keepNamedMembers(liveness: Liveness, modules: FileUnits[], sources: FileUnits[]): Set<string> {
  const byStem = Map.groupBy(modules, ({ path }) => stemOf(path));
  const paths = new Set(sources.flatMap(({ facts }) => facts.paths));
  return new Set(
    paths.values().filter((path) => {
      const [, stem = "", name] = MEMBER_PATH.exec(path) ?? [];
      const members = (byStem.get(stem) ?? [])
        .flatMap(({ units }) => units.slice(1))
        .filter((unit) => unit.symbol.name === name && isTopLevel(unit));
      for (const unit of members) {
        liveness.keep(unit.file.units[0]);
        liveness.use(unit);
      }
      return members.length > 0;
    }),
  );
}

/** A bare name or a folder speaks only for a file that nothing else loads. Tests name paths to mock them. */
function loadedBy(sources: FileUnits[], toMembers: Set<string>, opensLiveFiles: boolean): (file: FileUnits) => boolean {
  const names = new Set<string>();
  const folders = new Set<string | undefined>();
  const tails = new Set<string>();
  for (const path of new Set(sources.flatMap(({ facts }) => facts.paths))) {
    const parts = path.split(SEPARATOR);
    const isToMember = toMembers.has(path);
    for (const part of isToMember ? parts.toSpliced(-2, 1) : parts) names.add(part);
    if (parts.length > 1 && !isToMember)
      tails.add(
        path
          .replace(/\.\w{2,3}$/, "")
          .split(SEPARATOR)
          .slice(-2)
          .join("/"),
      );
    folders.add(
      path
        .replace(/[*$%{].*/, "")
        .split(SEPARATOR)
        .findLast(Boolean),
    );
  }
  // The settings of linters, style tools and test runners list folders that they only look at.
  const globs = sources.flatMap(({ path, facts }) =>
    facts.globs.filter((glob) => !/(^|\/)\.|\.conf(ig)?\./.test(path) || PICKS_BY_NAME.test(glob)),
  );
  const matches = picomatch(
    [...new Set(globs)].filter((glob) => glob && glob.split(/\*+/).length <= MAX_WILDCARDS),
    { noextglob: true },
  );
  return ({ path, folder, units }) => {
    const stem = stemOf(path);
    if (units[0]?.aliveFor) return opensLiveFiles && (matches(path) || tails.has(`${nameOf(folder)}/${stem}`));
    return matches(path) || names.has(stem) || (!SOURCE_ROOT.test(nameOf(folder)) && folders.has(nameOf(folder)));
  };
}
