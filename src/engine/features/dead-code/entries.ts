import type { Manifest } from "../structure/packages.ts";
import { hookFinder } from "./hooks.ts";
import { type FileUnits, isTopLevel, type Liveness } from "./liveness.ts";

/** Keeps entry points, API and hooks, and all that they use. Returns the folders of the packages whose API is unknown. */
export function keepEntries(
  liveness: Liveness,
  packages: ReadonlyMap<Manifest | undefined, FileUnits[]>,
  includePublic: boolean,
): string[] {
  const isHook = hookFinder(liveness);
  const unknownApis = new Set<string>();
  for (const [manifest, files] of packages) {
    const [api, programs] = [new Set(manifest?.api), new Set(manifest?.programs)];
    const isApiUnknown = manifest?.hasUnknownApi && !includePublic;
    if (isApiUnknown) unknownApis.add(manifest.folder);
    for (const file of files) {
      const { path, analysis, mentions } = file;
      const { modules, isLibraryByDefault } = analysis?.liveness ?? {};
      const hasApi = !includePublic && (manifest?.isLibrary ?? isLibraryByDefault);
      if (!modules || mentions.loading || api.has(path) || (hasApi && modules.isPublic?.(path)))
        liveness.keep(file.units[0]);
      const isRead = api.has(path) ? !includePublic : mentions.loading === "read" || isApiUnknown;
      if (modules && (isRead || programs.has(path))) liveness.open(file);
      for (const unit of file.units.slice(1)) {
        if (unit.isTest) continue;
        const isFound = (unit.standing.isPublic && hasApi) || isHook(unit);
        if (unit.standing.kept === "always" || (isFound && isTopLevel(unit))) liveness.keep(unit);
        else if (unit.standing.kept || isFound) liveness.keepWithOwner(unit);
        else liveness.watch(unit);
      }
    }
  }
  liveness.spread();

  // A package of which nothing is alive has an entry point that is not known. It is a file that no other imports.
  for (const [manifest, all] of includePublic ? [] : packages) {
    const files = all.filter(({ analysis }) => analysis?.liveness?.modules);
    if (files.length === 0 || files.some(({ units }) => units[0]?.aliveFor)) continue;
    const imported = new Set(files.flatMap(({ edges }) => edges.map(({ target }) => target)));
    const outermost = files.filter(({ path }) => !imported.has(path));
    for (const file of outermost.length > 0 ? outermost : files) liveness.open(file);
    unknownApis.add(manifest?.folder ?? ".");
  }
  liveness.spread();
  return [...unknownApis];
}
