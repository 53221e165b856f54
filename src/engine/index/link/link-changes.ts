import { randomUUID } from "node:crypto";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { compareText } from "../../base/order.ts";
import { groupOf, languageNamed } from "../../languages/registry.ts";
import type { Watch } from "../../model/protocol.ts";
import { whileDrafting } from "../handover.ts";
import { IN_MEMORY } from "../store/connection.ts";
import type { KeyedRecord } from "../store/file-table.ts";
import type { LinkedFile } from "../store/link-table.ts";
import type { Store } from "../store/store.ts";
import { MAX_WORKERS, restWorkers, withWorkers } from "../workers/pool.ts";
import { doubtChangedManifests } from "./changed-manifests.ts";
import { FileLinker } from "./file-linker.ts";
import { planLinks } from "./plan-links.ts";
import type { Sources } from "./stored-snapshot.ts";

const YIELD_EVERY_MS = 50;
/** Less source than this is linked before another process has loaded what it needs. */
const BYTES_PER_WORKER = 1_500_000;
/** A process that has parsed keeps the memory of its largest tree. Below this, a new one costs more time than that is worth. */
const FRESH_WORKERS_FROM_BYTES = 8_000_000;
const BYTES_PER_JOB = 100_000;
const JOBS_IN_FLIGHT = 2;
const JOB_SECONDS = 300;

/**
 * Brings the stored edges up to date, and returns how many files that took. Unless it is linked, the store must be open
 * for writing. Workers see only what is committed, so they get no work if `sources` has a `read` of its own.
 */
export async function linkChanges(store: Store, sources: Sources, watch: Watch): Promise<number> {
  if (store.isLinked) return 0;
  await planLinks(store, sources);
  const groups = new Set(
    store.links.due.values().map((key) => groupOf(store.files.byKey.get(key)?.language as string)),
  );
  try {
    return await linkDue(store, sources, watch);
  } finally {
    // What was linked before an abort is kept too.
    if (!sources.read && store.connection.db.isOpen && store.connection.db.isTransaction)
      doubtChangedManifests(sources, groups);
  }
}

async function linkDue(store: Store, sources: Sources, { signal, onProgress }: Watch): Promise<number> {
  const total = store.links.due.size;
  const put = (linked: LinkedFile) => {
    store.links.put(linked);
    onProgress({ phase: "linking", done: total - store.links.due.size, total });
  };
  onProgress({ phase: "linking", done: 0, total });
  if (!sources.read && store.connection.path !== IN_MEMORY) await linkInWorkers(store, sources.root, put, signal);

  const linker = new FileLinker(sources);
  let lastYield = performance.now();
  for (const { path } of dueRecords(store)) {
    signal.throwIfAborted();
    put(await linker.link(path));
    if (performance.now() - lastYield < YIELD_EVERY_MS) continue;
    await yieldToEvents();
    await whileDrafting();
    lastYield = performance.now();
  }
  return total;
}

function dueRecords({ files, links }: Store): KeyedRecord[] {
  const group = ({ language }: KeyedRecord) => groupOf(language as string);
  const records = [...links.due].map((key) => files.byKey.get(key) as KeyedRecord);
  return records.sort((a, b) => compareText(group(a), group(b)) || compareText(a.path, b.path));
}

/** Whatever a worker fails to link stays due. */
async function linkInWorkers(store: Store, root: string, put: (linked: LinkedFile) => void, signal: AbortSignal) {
  const records = dueRecords(store).filter(({ language }) => languageNamed(language as string).tier !== "data");
  const bytes = records.reduce((sum, record) => sum + record.bytes, 0);
  const count = Math.min(MAX_WORKERS, Math.floor(bytes / BYTES_PER_WORKER) + 1);
  if (count < 2) return;
  if (bytes >= FRESH_WORKERS_FROM_BYTES) restWorkers({ all: true });
  // Neighbours use the same files, so each worker gets a stretch of its own, and helps the slowest once it is done.
  const jobs = jobsOf(records);
  const share = Math.ceil(jobs.length / count);
  const stretches = Array.from({ length: count }, (_, at) => jobs.slice(at * share, (at + 1) * share));
  const next = (own: number) =>
    stretches[own]?.shift() ?? stretches.reduce((a, b) => (a.length < b.length ? b : a)).pop();
  const { path: indexFile, inode } = store.connection;
  const job = { kind: "link", round: randomUUID(), root, indexFile, inode } as const;
  try {
    const linking = withWorkers(count, JOBS_IN_FLIGHT, async (worker, position) => {
      for (let paths = next(position); paths && !signal.aborted; paths = next(position)) {
        await whileDrafting();
        const outcome = await worker.run({ ...job, paths }, JOB_SECONDS);
        if ("failure" in outcome) return;
        store.connection.closingOnError(() => outcome.result.forEach(put));
      }
    });
    // The workers have their first jobs by then, and nothing to store yet.
    const saving = yieldToEvents().then(() => store.connection.checkpoint());
    // A checkpoint that fails is made up for by the next commit.
    await Promise.all([linking, saving.catch(() => {})]);
  } finally {
    restWorkers({ all: true });
  }
}

function jobsOf(records: KeyedRecord[]): string[][] {
  const jobs: string[][] = [];
  let bytes = BYTES_PER_JOB;
  for (const record of records) {
    if (bytes >= BYTES_PER_JOB) {
      jobs.push([]);
      bytes = 0;
    }
    jobs.at(-1)?.push(record.path);
    bytes += record.bytes;
  }
  return jobs;
}
