import { setImmediate as yieldToEvents } from "node:timers/promises";
import { digest } from "../digest.ts";
import type { FileLinks, Linker } from "../languages/language.ts";
import { loadLanguage } from "../languages/loaded.ts";
import { LANGUAGES, type LanguageEntry, languagesSteeredBy } from "../languages/registry.ts";
import { messageOf } from "../message-of.ts";
import type { Project } from "../project.ts";
import type { Progress } from "../protocol.ts";
import { faultOf } from "../store/faults.ts";
import type { FileRecord } from "../store/file-table.ts";
import type { Store } from "../store/store.ts";
import { affectedFiles } from "./affected.ts";
import { linkProjectOf } from "./link-project.ts";
import { mergeEdges } from "./merge-edges.ts";

const GENERATION = "generation";
const YIELD_EVERY_MS = 50;

/** What a language's links depend on besides the content of its own files. */
interface Surroundings {
  /** Files of other kinds that its linker has read. */
  reads: string[];
  digest: string;
}

export const isLinked = ({ files, links }: Store): boolean => links.state(GENERATION) === files.inventory.generation;

/** Brings the stored edges up to date. Unless `isLinked`, the store must be open for writing. */
export async function linkChanges(project: Project, store: Store, onProgress: (progress: Progress) => void) {
  if (isLinked(store)) return;
  store.connection.db.exec("SAVEPOINT linking");
  try {
    for (const entry of LANGUAGES) await linkLanguage(project, store, entry, onProgress);
    store.links.setState(GENERATION, store.files.inventory.generation);
  } catch (error) {
    if (store.connection.db.isTransaction) store.connection.db.exec("ROLLBACK TO linking");
    store.links.forget();
    throw error;
  }
}

async function linkLanguage(project: Project, store: Store, entry: LanguageEntry, onProgress: (p: Progress) => void) {
  const { files, links } = store;
  const records = files.inventory.records.filter((record) => record.language === entry.name);
  const linked = links.hashes(entry.name);
  if (records.length + linked.size === 0) return;

  const before = links.state<Surroundings>(entry.name);
  const isSameSetting = before !== undefined && before.digest === digestSurroundings(store, entry, before.reads);
  const stale = (isSameSetting && affectedFiles(store, records, linked)) || records;
  for (const path of linked.keys()) if (files.records.get(path)?.language !== entry.name) links.remove(path);
  if (stale.length === 0) return;

  const reads = new Set(stale === records ? [] : before?.reads);
  const noteRead = (path: string) => files.records.get(path)?.language !== entry.name && reads.add(path);
  const language = await loadLanguage(entry);
  const linker = guarded(() => language.createLinker(linkProjectOf(project, files, entry.name, noteRead)));
  let lastYield = performance.now();
  for (const [done, { path, hash }] of stale.entries()) {
    const { edges, brokenImports, failure } = linker(path);
    const surface = files.surface(path);
    links.put({
      path,
      language: entry.name,
      hash,
      surface,
      edges: mergeEdges(files, path, edges),
      brokenImports,
      failure,
    });
    if (performance.now() - lastYield < YIELD_EVERY_MS) continue;
    onProgress({ phase: "linking", done, total: stale.length });
    await yieldToEvents();
    lastYield = performance.now();
  }
  links.setState(entry.name, { reads: [...reads], digest: digestSurroundings(store, entry, [...reads]) });
}

function digestSurroundings({ files }: Store, entry: LanguageEntry, reads: string[]): string {
  const read = new Set(reads);
  const steers = ({ path }: FileRecord) => read.has(path) || languagesSteeredBy(path).includes(entry);
  const describe = (record: FileRecord) => (steers(record) ? `${record.path}\0${record.hash}` : record.path);
  return digest(
    files.inventory.records
      .filter((record) => !record.failure)
      .map(describe)
      .join("\0"),
  );
}

/** A linker that fails costs the links of that one file. */
function guarded(create: () => Linker): (path: string) => FileLinks & { failure?: string } {
  let linker: Linker | undefined;
  return (path) => {
    try {
      linker ??= create();
      return linker.link(path);
    } catch (error) {
      if (faultOf(error)) throw error;
      // It may have been left halfway through something that it memoises.
      linker = undefined;
      return {
        edges: [],
        brokenImports: [],
        failure: `its calls and imports could not be resolved: ${messageOf(error)}`,
      };
    }
  };
}
