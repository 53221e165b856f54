/** Tells the calls that wait in line how the update ahead of them is doing, and whether it is worth overtaking. */
import type { Progress } from "../model/protocol.ts";

/** An update of more files than this is not waited for by the tools that can do without. */
const LONG_UPDATE_FILES = 200;
/** An early answer reads every file, which takes longer than an update of a smaller share of them. */
const LEAST_SHARE = 0.25;

/** Another process holds the lock for a moment at each of its edits, which is no reason for a lesser answer. */
const LONG_WAIT_MS = 2000;

export const isLong = ({ phase, total }: Progress): boolean => phase === "waiting" || total > LONG_UPDATE_FILES;

export const outlastsReading = ({ phase, done, total }: Progress, files: number): boolean =>
  phase === "waiting" || (phase === "parsing" ? total : total - done) > files * LEAST_SHARE;

export class UpdateWatch {
  #latest: Progress | undefined;
  #waitingSince = 0;
  readonly #listeners = new Set<(progress: Progress) => void>();

  /** Whether another process is updating the index. */
  get isWaiting(): boolean {
    return this.#latest?.phase === "waiting";
  }

  get isWaitingBriefly(): boolean {
    return this.isWaiting && performance.now() - this.#waitingSince < LONG_WAIT_MS;
  }

  report(progress: Progress | undefined): void {
    if (!this.isWaiting) this.#waitingSince = performance.now();
    this.#latest = progress;
    if (progress) for (const listener of this.#listeners) listener(progress);
  }

  /** Calls `listener` at once if an update is under way. Returns what ends the calls. */
  follow(listener: (progress: Progress) => void): () => void {
    this.#listeners.add(listener);
    if (this.#latest) listener(this.#latest);
    return () => this.#listeners.delete(listener);
  }
}
