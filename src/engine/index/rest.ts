/** Lets each index rest once it has not been used for a while, and the process once all of them do. */
import { clearCaches, REST_AFTER_MS, shrinkHeap } from "../base/idle.ts";
import { restWorkers } from "./workers/pool.ts";

const awake = new Set<Rest>();

export class Rest {
  readonly #release: () => void;
  readonly #ownsProcess: boolean;
  #timer: NodeJS.Timeout | undefined;

  constructor(release: () => void, ownsProcess: boolean) {
    this.#release = release;
    this.#ownsProcess = ownsProcess;
  }

  /** Until the next `schedule`. */
  postpone(): void {
    clearTimeout(this.#timer);
    awake.add(this);
  }

  schedule(): void {
    this.postpone();
    this.#timer = setTimeout(() => this.#begin(), REST_AFTER_MS).unref();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    awake.delete(this);
  }

  #begin(): void {
    this.cancel();
    this.#release();
    if (awake.size > 0) return;
    restWorkers({ all: true });
    clearCaches();
    if (this.#ownsProcess) shrinkHeap();
  }
}
