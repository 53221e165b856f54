import { posix } from "node:path";
import { cached, type SourceFile } from "./program.ts";

const MAX_CACHED_CLOSURES = 512;

/** The items that `accept` takes, or all of them if it takes none. */
export function prefer<Item>(items: Item[], accept: (item: Item) => boolean): Item[] {
  if (items.length < 2) return items;
  const accepted = items.filter(accept);
  return accepted.length > 0 ? accepted : items;
}

/** The items whose paths share the most leading parts with `from`. */
export function nearest<Item>(items: Item[], from: string, pathOf: (item: Item) => string): Item[] {
  if (items.length < 2) return items;
  const parts = from.split("/");
  const scores = items.map((item) => {
    const other = pathOf(item).split("/");
    const differs = parts.findIndex((part, index) => part !== other[index]);
    return differs < 0 ? parts.length : differs;
  });
  const best = scores.reduce((a, b) => Math.max(a, b));
  return items.filter((_, index) => scores[index] === best);
}

/** `folder` and the folders above it, ending with the root, which is ".". */
export function foldersUp(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUp(parent)];
}

/** For search paths that only the build knows: finds the nearest of the paths that end in a given one. */
export function suffixFinder(paths: readonly string[]): (suffix: string, from: string) => string[] {
  const byName = Map.groupBy(paths, (path) => posix.basename(path));
  return (suffix, from) => {
    const matches = byName.get(posix.basename(suffix))?.filter((path) => `/${path}`.endsWith(`/${suffix}`));
    return nearest(matches ?? [], from, (path) => path);
  };
}

/** For languages that paste files into each other: gives a file and all that it takes in, nearest first. */
export function closureFinder(includes: (file: SourceFile) => SourceFile[]): (file: SourceFile) => Set<SourceFile> {
  const direct = new Map<SourceFile, SourceFile[]>();
  const closures = new Map<SourceFile, Set<SourceFile>>();
  return (start) => {
    // Keeping every closure would take memory that grows with the square of the project.
    if (closures.size > MAX_CACHED_CLOSURES) closures.clear();
    return cached(closures, start, () => {
      const reached = new Set([start]);
      for (const file of reached) for (const next of cached(direct, file, () => includes(file))) reached.add(next);
      return reached;
    });
  };
}
