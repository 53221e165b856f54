import { basename } from "node:path";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { digest } from "../base/digest.ts";
import { LANGUAGES, type LanguageEntry } from "../languages/registry.ts";
import type { Project } from "../model/project.ts";
import type { Progress } from "../model/protocol.ts";
import type { FileRecord } from "../store/file-table.ts";
import type { Store } from "../store/store.ts";
import { affectedFiles } from "./affected.ts";
import { mergeEdges } from "./merge-edges.ts";
import { openLinker } from "./open-linker.ts";
import { filesThatMayImport } from "./possible-importers.ts";

const YIELD_EVERY_MS = 50;

/** The manifests that a language was linked with, and any other file of another language that its linker read. */
interface Steering {
  reads: string[];
  digest: string;
}

interface Linking {
  project: Project;
  store: Store;
  /** The paths that have come or gone since the last time. */
  moved: string[];
  onProgress(progress: Progress): void;
}

export const isLinked = ({ files, links }: Store): boolean => links.state("generation") === files.inventory.generation;

/** Brings the stored edges up to date. Unless `isLinked`, the store must be open for writing. */
export async function linkChanges(project: Project, store: Store, onProgress: Linking["onProgress"]): Promise<void> {
  if (isLinked(store)) return;
  const { connection, files, links } = store;
  const { usablePaths, generation } = files.inventory;
  const moved = [...new Set(links.state<string[]>("paths")).symmetricDifference(new Set(usablePaths))];
  connection.db.exec("SAVEPOINT linking");
  try {
    for (const entry of LANGUAGES) await linkLanguage({ project, store, moved, onProgress }, entry);
    if (moved.length > 0) links.setState("paths", usablePaths);
    links.setState("generation", generation);
  } catch (error) {
    if (connection.db.isTransaction) connection.db.exec("ROLLBACK TO linking");
    links.forget();
    throw error;
  }
}

async function linkLanguage(linking: Linking, entry: LanguageEntry): Promise<void> {
  const { store, project, moved } = linking;
  const records = store.files.inventory.records.filter((record) => record.language === entry.name);
  const linked = store.links.hashes(entry.name);
  if (records.length + linked.size === 0) return;

  const before = store.links.state<Steering>(entry.name);
  const manifests = steeringFiles(store, entry, before?.reads ?? []);
  const importers =
    before?.digest === digestOf(manifests) &&
    filesThatMayImport(project, store.files, entry, records, moved, manifests);
  const affected = importers ? affectedFiles(store, records, linked, importers) : undefined;

  for (const path of linked.keys()) if (!store.files.inventory.indexed.has(path)) store.links.remove(path);
  const reads = [
    ...new Set(await linkFiles(linking, entry, affected ?? records)).union(new Set(affected && before?.reads)),
  ];
  store.links.setState(entry.name, { reads, digest: digestOf(steeringFiles(store, entry, reads)) } satisfies Steering);
}

/** Returns the files of other languages that the linker read. */
async function linkFiles({ project, store, onProgress }: Linking, entry: LanguageEntry, records: FileRecord[]) {
  const { files, links } = store;
  const reads: string[] = [];
  if (records.length === 0) return reads;
  const link = await openLinker(project, files, entry, (path) => reads.push(path));
  let lastYield = performance.now();
  for (const [done, { path, hash }] of records.entries()) {
    const { edges, ...problems } = link(path);
    links.put({ path, language: entry.name, hash, edges: mergeEdges(files, path, edges), ...problems });
    if (performance.now() - lastYield < YIELD_EVERY_MS) continue;
    onProgress({ phase: "linking", done, total: records.length });
    await yieldToEvents();
    lastYield = performance.now();
  }
  return reads.filter((path) => files.records.get(path)?.language !== entry.name);
}

function steeringFiles({ files }: Store, entry: LanguageEntry, reads: string[]): FileRecord[] {
  const read = new Set(reads);
  return files.inventory.records.filter(({ path }) => read.has(path) || entry.manifests?.test(basename(path)));
}

const digestOf = (records: FileRecord[]) => digest(records.map(({ path, hash }) => `${path}\0${hash}`).join("\0"));
