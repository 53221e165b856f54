/** Keeps what is used from outside the project's code: programs, framework files, a library's API, and hooks. */
import type { Manifest } from "../structure/packages.ts";
import { hookFinder } from "./hooks.ts";
import { type FileUnits, isTopLevel, type Liveness, type Unit } from "./liveness.ts";

type Packages = ReadonlyMap<Manifest | undefined, FileUnits[]>;

const isLibrary = ({ analysis }: FileUnits, manifest: Manifest | undefined): boolean =>
  (manifest?.isLibrary ?? analysis?.deadCode?.isLibraryByDefault) === true;

/** Returns the folders of the packages whose API is unknown. */
export function keepEntries(liveness: Liveness, packages: Packages, includePublic: boolean): string[] {
  const isHook = hookFinder(liveness);
  const imported = new Set(
    liveness.files.flatMap(({ role, units }) =>
      role === "test" ? [] : (units[0]?.edges.map(({ target }) => target) ?? []),
    ),
  );
  const byFolder = Map.groupBy(liveness.files, ({ folder }) => folder);
  const isPluginApi = ({ rule: { keptWithout }, file }: Unit) =>
    keptWithout !== undefined &&
    !byFolder
      .get(file.folder)
      ?.some(({ units }) => units.some(({ symbol }) => symbol.kind === "function" && symbol.name === keptWithout));
  for (const [manifest, files] of packages) {
    const api = new Set(manifest?.api);
    for (const file of files) {
      const hasApi = !includePublic && isLibrary(file, manifest);
      const isApi =
        api.has(file.path) || (isLibrary(file, manifest) && file.analysis?.deadCode?.modules?.isPublic?.(file.path));
      if (isApi) keepApiFile(liveness, file, api.has(file.path), includePublic);
      if (!api.has(file.path)) keepLoadedFile(liveness, file, manifest, imported);
      if (manifest?.programs?.includes(file.path) || (manifest?.hasUnknownApi && !includePublic))
        openModule(liveness, file);
      keepSymbols(liveness, file, (unit) => (hasApi && unit.rule.isPublic) || isPluginApi(unit) || isHook(unit));
    }
  }
  liveness.spread();
  if (includePublic) return [];
  const untraced = [...packages.keys()].flatMap((manifest) => (manifest?.hasUnknownApi ? manifest.folder : []));
  return [...new Set([...untraced, ...keepOutermostFiles(liveness, packages)])];
}

function openModule(liveness: Liveness, file: FileUnits): void {
  if (file.analysis?.deadCode?.modules) liveness.open(file);
}

/** What it passes on by name counts as used even when public symbols are judged. */
function keepApiFile(liveness: Liveness, file: FileUnits, isEntry: boolean, includePublic: boolean): void {
  for (const unit of file.forwarded) liveness.use(unit);
  if (isEntry || !includePublic) liveness.keep(file.units[0]);
  if (includePublic) return;
  for (const whole of isEntry ? [file] : file.forwardedWhole) openModule(liveness, whole);
}

function keepLoadedFile(
  liveness: Liveness,
  file: FileUnits,
  manifest: Manifest | undefined,
  imported: Set<string>,
): void {
  const { loading } = file.facts;
  const isRead = loading === "read" || (loading === "read_if_unused" && !imported.has(file.path));
  if (isRead || manifest?.isFrameworkFile?.(file.path)) liveness.open(file);
  else if (loading === "run" || !file.analysis?.deadCode?.modules) liveness.keep(file.units[0]);
}

function keepSymbols(liveness: Liveness, { units }: FileUnits, isFound: (unit: Unit) => boolean): void {
  for (const unit of units) {
    if (unit.isTest || !unit.owner) continue;
    const { kept } = unit.rule;
    const isEntry = kept !== "always" && isFound(unit);
    if (kept === "always" || (isEntry && isTopLevel(unit))) liveness.keep(unit);
    else if (kept || isEntry) liveness.keepWithOwner(unit);
  }
}

/** A package of which nothing is alive has an entry point that is not known. It is a file that no other imports. */
function keepOutermostFiles(liveness: Liveness, packages: Packages): string[] {
  const folders = [...packages].flatMap(([manifest, all]) => {
    const files = all.filter(({ analysis }) => analysis?.deadCode?.modules);
    if (files.length === 0 || files.some(({ units }) => units[0]?.aliveFor)) return [];
    const imported = new Set(files.flatMap(({ edges }) => edges.map(({ target }) => target)));
    const outermost = files.filter(({ path }) => !imported.has(path));
    for (const file of outermost.length > 0 ? outermost : files) liveness.open(file);
    return manifest?.folder ?? ".";
  });
  liveness.spread();
  return folders;
}
