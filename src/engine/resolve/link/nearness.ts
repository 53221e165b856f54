import { posix } from "node:path";
import type { Lookups } from "../../languages/api/lookups.ts";
import type { SourceFile } from "./source-file.ts";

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

/** For search paths that only the build knows: the nearest of the sources whose paths end in `suffix`. */
export function endingIn(lookups: Lookups, suffix: string, from: string): string[] {
  const namesakes = lookups.filesNamed(posix.basename(suffix));
  const matches = namesakes.filter((path) => `/${path}`.endsWith(`/${suffix}`) && lookups.isSource(path));
  return nearest(matches, from, (path) => path);
}

/** For languages that paste files into each other: gives a file and all that it takes in, nearest first. */
export function closureFinder(
  lookups: Lookups,
  includes: (file: SourceFile) => SourceFile[],
): (file: SourceFile) => Set<SourceFile> {
  const direct = lookups.memo(includes);
  let [closure, count] = [lookups.memo(walk), 0];
  function walk(start: SourceFile): Set<SourceFile> {
    // Keeping every closure would take memory that grows with the square of the project.
    if (++count % MAX_CACHED_CLOSURES === 0) closure = lookups.memo(walk);
    const reached = new Set([start]);
    for (const file of reached) for (const next of direct(file)) reached.add(next);
    return reached;
  }
  return (start) => closure(start);
}
