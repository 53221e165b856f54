import { recoverEdits } from "../features/edit/recover.ts";
import { WorktreeIndex } from "../index/worktree-index.ts";

const MAX_OPEN_PROJECTS = 4;

/** The indexes of the projects that were used last. */
export class OpenIndexes {
  readonly #staysWarm: boolean;
  /** By root, least recently used first. */
  readonly #indexes = new Map<string, WorktreeIndex>();

  constructor(staysWarm: boolean) {
    this.#staysWarm = staysWarm;
  }

  get latest(): WorktreeIndex | undefined {
    return [...this.#indexes.values()].at(-1);
  }

  of(root: string): WorktreeIndex {
    const index = this.#indexes.get(root) ?? new WorktreeIndex(root, this.#staysWarm, recoverEdits);
    this.#indexes.delete(root);
    this.#indexes.set(root, index);
    return index;
  }

  expireScans(): void {
    for (const index of this.#indexes.values()) index.expireScan();
  }

  /** Closes all but the `kept` that were used last. */
  trim(kept = MAX_OPEN_PROJECTS): void {
    for (const [root, index] of [...this.#indexes].slice(0, Math.max(0, this.#indexes.size - kept))) {
      index.close();
      this.#indexes.delete(root);
    }
  }
}
