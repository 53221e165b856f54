/** Gives memory back while nobody asks. Users run several agents at once, and each has an engine. */
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** The pause after which an engine rests. It is done within a minute. */
export const REST_AFTER_MS = 45_000;

const caches: { clear(): void }[] = [];

/** For a cache that belongs to the process, and not to one index. */
export function untilIdle<Cache extends { clear(): void }>(cache: Cache): Cache {
  caches.push(cache);
  return cache;
}

export function clearCaches(): void {
  for (const cache of caches) cache.clear();
}

/** V8 collects only when a program allocates, and then keeps the pages. This is for a process that is wholly ours. */
export function shrinkHeap(): void {
  if (process.versions.bun) return;
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")({ type: "major", execution: "sync", flavor: "last-resort" });
}
