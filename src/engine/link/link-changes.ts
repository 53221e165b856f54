import { setImmediate as yieldToEvents } from "node:timers/promises";
import { groupOf } from "../languages/registry.ts";
import type { Edge } from "../model/graph.ts";
import type { Project } from "../model/project.ts";
import type { Progress } from "../model/protocol.ts";
import type { FileRecord } from "../store/file-table.ts";
import type { Store } from "../store/store.ts";
import { mergeEdges } from "./merge-edges.ts";
import { openLinker } from "./open-linker.ts";

const YIELD_EVERY_MS = 50;

interface Linking {
  project: Project;
  store: Store;
  onProgress(progress: Progress): void;
}

export const isLinked = ({ files, links }: Store): boolean => links.state("generation") === files.inventory.generation;

/** Brings the stored edges up to date. Unless `isLinked`, the store must be open for writing. */
export async function linkChanges(project: Project, store: Store, onProgress: Linking["onProgress"]): Promise<void> {
  if (isLinked(store)) return;
  const { connection, files, links } = store;
  const { records, generation } = files.inventory;
  connection.db.exec("SAVEPOINT linking");
  try {
    links.forget();
    connection.db.exec("DELETE FROM linked; DELETE FROM edges");
    const groups = Map.groupBy(records, ({ language }) => language && groupOf(language));
    for (const [group, own] of groups) if (group) await linkFiles({ project, store, onProgress }, group, own);
    links.setState("generation", generation);
  } catch (error) {
    if (connection.db.isTransaction) connection.db.exec("ROLLBACK TO linking");
    links.forget();
    throw error;
  }
}

async function linkFiles({ project, store, onProgress }: Linking, group: string, records: FileRecord[]) {
  const { files, links } = store;
  const link = await openLinker(project, files, group);
  let lastYield = performance.now();
  for (const [done, { path, hash }] of records.entries()) {
    const { edges, ...problems } = link(path);
    links.put({ path, language: group, hash, edges: mergeEdges(files, path, edges as Edge[]), ...problems });
    if (performance.now() - lastYield < YIELD_EVERY_MS) continue;
    onProgress({ phase: "linking", done, total: records.length });
    await yieldToEvents();
    lastYield = performance.now();
  }
}
