import { messageOf } from "../base/message-of.ts";
import { recoverEdits } from "../edit/recover.ts";
import { isLinked } from "../link/link-changes.ts";
import type { Progress } from "../model/protocol.ts";
import { restParsers } from "../parse/pool.ts";
import { type Scan, scanProject } from "../scan/scan.ts";
import { faultOf } from "../store/faults.ts";
import { Store } from "../store/store.ts";
import { ProjectView } from "./project-view.ts";
import { applyChanges, type Changes, changesBetween, isEmpty } from "./update.ts";

export interface RefreshOptions {
  exclude: readonly string[];
  /** Throws the stored index away first. */
  rebuild: boolean;
  onProgress(progress: Progress): void;
}

const SCAN_LIFETIME_MS = 1000;
/** A long refresh commits this often, so that a kill loses little work. */
const COMMIT_EVERY_MS = 5000;
/** How long an index stays in memory before its file is tried again. */
const IN_MEMORY_MS = 10 * 60_000;

/**
 * Keeps one worktree's index equal to its files. From `enter` to `leave` a transaction is open, so a tool sees one state
 * whatever other processes do: a snapshot when nothing is left to parse or link, and the write lock otherwise.
 */
export class WorktreeIndex {
  readonly #root: string;
  #store: Store | undefined;
  #scan: { result: Scan; exclude: string; expires: number } | undefined;
  #storageProblem: { reason: string; expires: number } | undefined;
  #parsed = 0;

  constructor(root: string) {
    this.#root = root;
  }

  /** Makes the next `enter` look at the files, however recent the last scan is. */
  expireScan(): void {
    this.#scan = undefined;
  }

  async enter(options: RefreshOptions): Promise<ProjectView> {
    if (options.rebuild) this.#discard(await this.#openStore());
    try {
      return await this.#refresh(options);
    } catch (error) {
      // A scan that was not worked off must not pass for one that was.
      this.expireScan();
      throw error;
    }
  }

  async #refresh(options: RefreshOptions): Promise<ProjectView> {
    // Scanning comes first, so that a project past the limits leaves no index behind.
    const scan = this.#scan;
    const isScanValid = scan && performance.now() < scan.expires && scan.exclude === options.exclude.join("\n");
    const recent = isScanValid ? undefined : this.#rescan(options);
    const store = await this.#openStore();
    await store.connection.beginReading();
    const changes = this.#changesSince(store, options, recent);
    if ((changes && !isEmpty(changes)) || !isLinked(store)) await this.#update(store, options, changes);

    const { result } = this.#scan as { result: Scan };
    const storageProblem = this.#storageProblem?.reason;
    const file = storageProblem ? undefined : store.connection.path;
    const state = { file, storageProblem, parsed: this.#parsed, excludedFolders: result.excludedFolders };
    return new ProjectView(this.#root, store, result, state, options.onProgress);
  }

  /** An answer that was given stays right if the commit fails, so that only changes where the index lives. */
  leave(): void {
    try {
      this.#store?.connection.commit();
    } catch (error) {
      this.recoverFrom(error);
    }
  }

  /** Drops the open transaction and arranges that the next `enter` avoids the fault behind `error`. */
  recoverFrom(error: unknown): void {
    if (faultOf(error) === "damaged") this.#discard(this.#store);
    else this.#storageProblem = { reason: messageOf(error), expires: performance.now() + IN_MEMORY_MS };
    this.close();
  }

  close(): void {
    this.#store?.connection.close();
    this.#store = undefined;
    this.#scan = undefined;
  }

  #discard(store: Store | undefined): void {
    store?.connection.discard();
    this.close();
  }

  async #openStore(): Promise<Store> {
    const isTimeToRetry = this.#storageProblem && performance.now() > this.#storageProblem.expires;
    if (isTimeToRetry) this.#storageProblem = undefined;
    if (isTimeToRetry || this.#store?.connection.isLost) {
      this.#store?.connection.close();
      this.#store = undefined;
    }
    this.#store ??= await (this.#storageProblem ? Store.inMemory() : Store.onDisk(this.#root));
    return this.#store;
  }

  #rescan({ exclude }: RefreshOptions): Scan {
    recoverEdits(this.#root);
    const expires = performance.now() + SCAN_LIFETIME_MS;
    this.#scan = { result: scanProject(this.#root, exclude), exclude: exclude.join("\n"), expires };
    this.#parsed = 0;
    return this.#scan.result;
  }

  /** Nothing when neither the scan nor the store is new. What another process wrote may be newer than an old scan. */
  #changesSince(store: Store, options: RefreshOptions, recent?: Scan): Changes | undefined {
    const hasMoved = store.catchUp();
    return hasMoved || recent ? changesBetween(store.files, recent ?? this.#rescan(options)) : undefined;
  }

  async #update(store: Store, options: RefreshOptions, known: Changes | undefined): Promise<void> {
    let changes = known ?? { removed: [], suspects: [] };
    let done = 0;
    let total = 0;
    const onFile = (wasParsed: boolean) => {
      if (wasParsed) this.#parsed++;
      options.onProgress({ phase: "parsing", done: ++done, total });
    };
    try {
      do {
        store.connection.commit();
        await store.connection.beginWriting(() => options.onProgress({ phase: "waiting", done: 0, total: 0 }));
        changes = this.#changesSince(store, options) ?? changes;
        total = done + changes.suspects.length;
        await applyChanges(this.#root, store, changes, performance.now() + COMMIT_EVERY_MS, onFile);
      } while (!isEmpty(changes));
    } finally {
      restParsers();
    }
  }
}
