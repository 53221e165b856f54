/** Lets each index rest once it has not been used for a while, and the process once all of them do. */
import { clearCaches, REST_AFTER_MS } from "../base/idle.ts";
import { restWorkers } from "./workers/pool.ts";

const awake = new Set<Rest>();
/** Those whose index lives in memory alone. */
const holding = new Set<Rest>();
let onRest = () => {};

/** For the owner of the process, which may do more to free memory. */
export function whenResting(listener: () => void): void {
  onRest = listener;
}

/** Whether no index would be lost, or interrupted, if the process ended now. */
export const holdsNoIndex = (): boolean => awake.size + holding.size === 0;

export class Rest {
  readonly #release: () => boolean;
  #timer: NodeJS.Timeout | undefined;

  /** `release` tells whether it could let go of the index. */
  constructor(release: () => boolean) {
    this.#release = release;
  }

  /** Until the next `schedule`. */
  postpone(): void {
    this.cancel();
    awake.add(this);
  }

  schedule(): void {
    this.postpone();
    this.#timer = setTimeout(() => this.#begin(), REST_AFTER_MS).unref();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    awake.delete(this);
    holding.delete(this);
  }

  #begin(): void {
    this.cancel();
    if (!this.#release()) holding.add(this);
    if (awake.size > 0) return;
    restWorkers({ all: true });
    clearCaches();
    onRest();
  }
}
