import { availableParallelism } from "node:os";
import { Worker } from "./worker.ts";

/** Each takes some 200 MB, and past this many the one process that stores their results cannot keep up. */
export const MAX_WORKERS = Math.min(availableParallelism(), 6);

/** Stays up between calls, since an edit should not wait for a process to start. */
export const warmWorker = new Worker();
const workers = [warmWorker, ...Array.from({ length: MAX_WORKERS - 1 }, () => new Worker())];

process.on("exit", () => {
  for (const worker of workers) worker.stop();
});

/**
 * Runs `lanes` copies of `lane` on each of `count` workers, so that a worker has a job in hand while this process
 * stores a result. Throws the first error, once all have ended.
 */
export async function withWorkers(
  count: number,
  lanes: number,
  lane: (worker: Worker, position: number) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  const start = (worker: Worker, position: number) => lane(worker, position).catch((error) => errors.push(error));
  await Promise.all(Array.from({ length: lanes }, () => workers.slice(0, count).map(start)).flat());
  if (errors.length > 0) throw errors[0];
}

/** Gives back the memory of the idle workers. The warm one stays, unless `all` are to rest. */
export function restWorkers({ all = false } = {}): void {
  for (const worker of workers) if (all || worker !== warmWorker) worker.rest();
}
