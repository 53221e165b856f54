import type { SurfacePart } from "../languages/language.ts";
import { hashName, holdsAny } from "../parse/words.ts";
import type { FileRecord } from "../store/file-table.ts";
import type { Store } from "../store/store.ts";

const ANY_NAME = "*";

/**
 * The files of one language whose links may have changed since they were made from the `linked` hashes, or nothing if
 * that may be all of them. In `importers`, an import may have changed its meaning, and so may everything they define.
 */
export function affectedFiles(
  store: Store,
  records: FileRecord[],
  linked: Map<string, string>,
  importers: Set<string>,
): FileRecord[] | undefined {
  const current = new Map(records.map(({ path, hash }) => [path, hash]));
  const differs = (path: string) => linked.get(path) !== current.get(path);
  const changed = new Set([...current.keys().filter(differs), ...linked.keys().filter(differs), ...importers]);
  const affected = new Set(changed);
  const dirty = new Set<string>();
  for (const path of changed) {
    const before = linked.has(path) ? store.links.surface(path) : [];
    const after = current.has(path) ? store.files.surface(path) : [];
    if (!before || !after) return undefined;
    const hasMoved = linked.has(path) !== current.has(path);
    const counts = (part: SurfacePart) => !(hasMoved && part.needsImport);
    const isAllNew = hasMoved || importers.has(path);
    const names = isAllNew ? changedNames([], [...before, ...after].filter(counts)) : changedNames(before, after);
    if (names.includes(ANY_NAME)) return undefined;
    for (const name of names) dirty.add(name);
    for (const user of usersOfVanishedSymbols(store, path)) affected.add(user);
  }
  const holders = filesHolding(store, records, dirty);
  return holders && records.filter(({ path }) => affected.has(path) || holders.has(path));
}

/** Order counts among the parts that define one name, as it does for overloads. */
function changedNames(before: SurfacePart[], after: SurfacePart[]): string[] {
  const [old, current] = [hashesByName(before), hashesByName(after)];
  return [...old.keys(), ...current.keys()].filter((name) => old.get(name) !== current.get(name));
}

function hashesByName(parts: SurfacePart[]): Map<string, string> {
  const hashes = new Map<string, string>();
  for (const { defines, hash } of parts)
    for (const name of defines) hashes.set(name, `${hashes.get(name) ?? ""} ${hash}`);
  return hashes;
}

function usersOfVanishedSymbols({ files, links }: Store, path: string): string[] {
  const incoming = links.edgesAt("target", path);
  const vanished = incoming.ids.filter((id) => !files.symbol(id));
  return vanished.flatMap((id) => incoming.at(id)).flatMap((edge) => files.fileOf(edge.source) ?? []);
}

/** Spreads `dirty` through the parts that mention a dirty name, and finds the files that hold one. */
function filesHolding({ files }: Store, records: FileRecord[], dirty: Set<string>): Set<string> | undefined {
  const holders = new Set<string>();
  if (dirty.size === 0) return holders;
  const unreached = new Map(records.map(({ path }) => [path, files.words(path)]));
  let cleanParts: SurfacePart[] = [];
  for (let fresh = [...dirty]; fresh.length > 0; ) {
    const hashes = new Set(fresh.map(hashName));
    if (hashes.has(undefined)) return undefined;
    for (const [path, words] of unreached) {
      if (!holdsAny(words, hashes as Set<number>)) continue;
      unreached.delete(path);
      holders.add(path);
      for (const part of files.surface(path) ?? []) cleanParts.push(part);
    }
    const { soiled = [], clean = [] } = Object.groupBy(cleanParts, (part) =>
      part.mentions.some((name) => dirty.has(name)) ? "soiled" : "clean",
    );
    cleanParts = clean;
    fresh = [...new Set(soiled.flatMap((part) => part.defines)).difference(dirty)];
    for (const name of fresh) dirty.add(name);
  }
  return holders;
}
