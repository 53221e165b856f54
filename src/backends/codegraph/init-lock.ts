import { mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Checkout } from "../../workspace/checkout.ts";
import { shellWord } from "../../workspace/shell-word.ts";
import { INDEX_FOLDER } from "./worktree.ts";

const HEARTBEAT_MS = 2000;
const ABANDONED_AFTER_MS = 30_000;
const POLL_MS = 200;

/**
 * An empty folder in a worktree's git metadata that says its index is being made, or was left half made.
 * Its holder keeps its time fresh, which is how a waiting session tells the two apart.
 */
export class InitLock {
  readonly #root: string;
  readonly #path: string;

  constructor({ root, gitDir }: Checkout) {
    this.#root = root;
    this.#path = join(gitDir, "pi-codegraph-init.lock");
  }

  /** Resolves when there is no lock. Throws the recovery steps if its holder is gone. */
  async waitUntilFree(signal: AbortSignal, onWait: () => void): Promise<void> {
    for (let age = this.#age(); age !== undefined; age = this.#age()) {
      if (age > ABANDONED_AFTER_MS) throw this.#recovery("An earlier initialization failed or was interrupted.");
      onWait();
      await sleep(POLL_MS, undefined, { signal });
    }
  }

  /** False if another session was first. */
  tryAcquire(): boolean {
    try {
      mkdirSync(this.#path);
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
      throw error;
    }
  }

  /** Releases the acquired lock once `work` has succeeded. After a failure it stays, to keep a partial index unused. */
  async releaseAfter(work: () => Promise<void>): Promise<void> {
    const heartbeat = setInterval(() => this.#stamp(new Date()), HEARTBEAT_MS);
    try {
      await work();
      rmSync(this.#path, { recursive: true, force: true });
    } catch (error) {
      this.#stamp(new Date(0));
      throw this.#recovery((error as Error).message);
    } finally {
      clearInterval(heartbeat);
    }
  }

  #age(): number | undefined {
    const stats = statSync(this.#path, { throwIfNoEntry: false });
    return stats && Math.abs(Date.now() - stats.mtimeMs);
  }

  #stamp(time: Date): void {
    try {
      utimesSync(this.#path, time, time);
    } catch {
      // The user removed the lock, or the whole worktree.
    }
  }

  #recovery(cause: string): Error {
    // CodeGraph honours its own lock while the killed indexer's pid exists, which in a container can be for good.
    // `codegraph unlock`, and `index` without a path, would turn to an index in a folder above.
    const rebuild = `rm -f ${INDEX_FOLDER}/codegraph.lock && codegraph index .`;
    const steps = [
      `CodeGraph setup failed in ${this.#root}. ${cause}`,
      "The index may be partial and stays locked. To recover, make sure that no initializer is running, then run:",
      `  cd ${shellWord(this.#root)} && ${rebuild} && rmdir ${shellWord(this.#path)}`,
      'If that answers "not initialized", use `codegraph init` in place of `codegraph index`. Then run /reload.',
    ];
    return new Error(steps.join("\n"));
  }
}
