import { existsSync } from "node:fs";
import { messageOf } from "../base/message-of.ts";
import type { Watch } from "../model/protocol.ts";
import { ProjectView } from "./project-view.ts";
import { Rest } from "./rest.ts";
import type { Scan } from "./scan/scan.ts";
import { Scanner } from "./scan/scanner.ts";
import type { Connection } from "./store/connection.ts";
import { placeCopy } from "./store/copy.ts";
import { faultOf, StuckIndex } from "./store/faults.ts";
import type { KeyedRecord } from "./store/file-table.ts";
import { indexFileOf } from "./store/location.ts";
import { Store } from "./store/store.ts";
import { applyChanges, type Changes, changesBetween, isEmpty } from "./update.ts";
import { warmWorker } from "./workers/pool.ts";

export interface RefreshOptions extends Watch {
  exclude: readonly string[];
  /** Throws the stored index away first. */
  rebuild: boolean;
}

/** A long refresh commits this often, so that a kill loses little work. */
const COMMIT_EVERY_MS = 5000;
/** After so many files, linking does not wait for the disk. */
const LONG_UPDATE_FILES = 100;
/** How long an index stays in memory before its file is tried again. */
const IN_MEMORY_MS = 10 * 60_000;
const PRELOAD_STEP_MS = 4;

/**
 * Keeps one worktree's index equal to its files. From `enter` to `leave` a transaction is open, so a tool sees one state
 * whatever other processes do: a snapshot when nothing is left to parse or link, and the write lock otherwise.
 */
export class WorktreeIndex {
  readonly #root: string;
  readonly #staysWarm: boolean;
  readonly #recoverEdits: (root: string) => boolean;
  readonly #scanner: Scanner;
  readonly #rest: Rest;
  #store: Store | undefined;
  /** The scan that the store was last brought up to. */
  #applied: Scan | undefined;
  #storageProblem: { reason: string; expires: number } | undefined;
  /** Set once an index was thrown away, since a copy of a sibling's might bring the fault back. */
  #startsAlone = false;
  /** Its lock is held by a process that is suspended or hangs, so a copy is to take its place. */
  #stuck: Connection | undefined;
  #counts = { parsed: 0, linked: 0 };
  #toPreload: Iterator<KeyedRecord> | undefined;

  /** `recoverEdits` ends what a killed process left half written, before files are read. */
  constructor(root: string, staysWarm: boolean, recoverEdits: (root: string) => boolean) {
    this.#recoverEdits = recoverEdits;
    this.#root = root;
    this.#staysWarm = staysWarm;
    this.#scanner = new Scanner(root, staysWarm);
    this.#rest = new Rest(() => {
      if (!this.#storageProblem) this.closeStore();
      return !this.#store;
    });
  }

  /** Makes the next `enter` look at the files, however recent the last scan is. */
  expireScan(): void {
    this.#scanner.expire();
  }

  /** The files as they are, without a scan where a watcher vouches for the last one. It needs no turn. */
  async look(exclude: readonly string[]): Promise<Scan> {
    await this.#scanner.expireIfTouched();
    return this.scan({ exclude });
  }

  async enter(options: RefreshOptions): Promise<ProjectView> {
    this.#rest.postpone();
    if (options.rebuild) this.#discard(await this.#openStore());
    // A worker starts while this process scans.
    if (!this.#store && (this.#staysWarm || !existsSync(indexFileOf(this.#root)))) warmWorker.start();
    await this.#scanner.catchUp();
    // Scanning comes first, so that a project past the limits leaves no index behind.
    let scan = this.scan(options);
    const isOwnScan = scan !== this.#applied;
    const store = await this.#openStore();
    await store.connection.beginReading();
    if (store.catchUp()) scan = this.#afterOtherWriter(options, isOwnScan ? scan : undefined);

    const changes = scan === this.#applied ? { removed: [], suspects: [] } : changesBetween(store.files, scan);
    if (scan !== this.#applied) this.#counts = { parsed: 0, linked: 0 };
    this.#applied = undefined;
    if (!isEmpty(changes) || !store.isLinked) scan = await this.#update(store, options, scan, changes);
    this.#applied = scan;

    const storageProblem = this.#storageProblem?.reason;
    const file = storageProblem ? undefined : store.connection.path;
    const { listing } = scan;
    const state = Object.assign(this.#counts, { file, storageProblem, excludedFolders: listing.excludedFolders });
    return new ProjectView({ root: this.#root, store, listing, state, watch: options });
  }

  /** Needs neither the store nor a turn. */
  scan({ exclude }: Pick<RefreshOptions, "exclude">): Scan {
    return this.#scanner.scan(exclude, () => this.#recoverEdits(this.#root));
  }

  /** An answer that was given stays right if the commit fails, so that only changes where the index lives. */
  leave(): void {
    this.#rest.schedule();
    try {
      this.#store?.connection.commit();
    } catch (error) {
      this.recoverFrom(error);
    }
  }

  /** Reads a little more of the graph into memory, ahead of the queries. Returns false once there is no more to do. */
  preload(): boolean {
    const store = this.#store;
    if (!store?.connection.db.isOpen || !this.#applied || !store.isLinked) return false;
    const deadline = performance.now() + PRELOAD_STEP_MS;
    try {
      store.connection.db.exec("BEGIN; PRAGMA schema_version");
      this.#toPreload ??= store.files.byExtraction.values();
      while (!store.isBehind && store.edges.hasRoom && store.extractions.hasRoom) {
        const { done, value: record } = this.#toPreload.next();
        if (done) break;
        store.extractions.symbols(record.extraction as number, record.path);
        store.edges.loadWhole("incoming", record);
        store.edges.loadWhole("overrides", record);
        if (performance.now() > deadline) return true;
      }
    } catch {
      // The next call meets the same fault, and recovers from it.
    } finally {
      this.leave();
    }
    return false;
  }

  /** Drops the open transaction and arranges that the next `enter` avoids the fault behind `error`. */
  recoverFrom(error: unknown): void {
    if (faultOf(error) === "damaged") this.#discard(this.#store);
    else if (error instanceof StuckIndex && this.#store) {
      this.#stuck = this.#store.connection;
      this.#store = undefined;
    } else this.#moveToMemory(error);
    this.closeStore();
  }

  close(): void {
    this.closeStore();
    this.#rest.cancel();
    this.#stuck?.close();
    this.#scanner.close();
  }

  /** Forgets whatever was not committed. */
  closeStore(): void {
    this.#store?.connection.close();
    this.#store = undefined;
    this.#applied = undefined;
    this.#toPreload = undefined;
  }

  #discard(store: Store | undefined): void {
    store?.connection.discard();
    this.#startsAlone = true;
    this.closeStore();
  }

  #moveToMemory(error: unknown): void {
    this.#storageProblem = { reason: messageOf(error), expires: performance.now() + IN_MEMORY_MS };
  }

  async #replaceStuck(connection: Connection): Promise<void> {
    this.#stuck = undefined;
    if (!connection.isLost) await placeCopy(connection, connection.path).catch((error) => this.#moveToMemory(error));
    connection.close();
  }

  async #openStore(): Promise<Store> {
    if (this.#stuck) await this.#replaceStuck(this.#stuck);
    const isTimeToRetry = this.#storageProblem && performance.now() > this.#storageProblem.expires;
    if (isTimeToRetry) this.#storageProblem = undefined;
    if (isTimeToRetry || this.#store?.connection.isLost) this.closeStore();
    this.#store ??= await (this.#storageProblem ? Store.inMemory() : Store.onDisk(this.#root, this.#startsAlone));
    return this.#store;
  }

  /** What another process wrote may be newer than a scan from before this call. */
  #afterOtherWriter(options: RefreshOptions, recent?: Scan): Scan {
    this.#applied = undefined;
    this.#toPreload = undefined;
    if (!recent) this.expireScan();
    return recent ?? this.scan(options);
  }

  /** Ends with all changes committed, for the workers that link, and with the write lock held. */
  async #update(store: Store, options: RefreshOptions, scanned: Scan, found: Changes): Promise<Scan> {
    const { signal, onProgress } = options;
    let [scan, changes, done, total] = [scanned, found, 0, found.suspects.length];
    const onFile = (wasParsed: boolean) => {
      if (wasParsed) this.#counts.parsed++;
      onProgress({ phase: "parsing", done: ++done, total });
    };
    const onWait = () => {
      onProgress({ phase: "waiting", done: 0, total: 0 });
      signal.throwIfAborted();
    };
    onProgress({ phase: "parsing", done, total });
    for (;;) {
      if (isEmpty(changes) && done >= LONG_UPDATE_FILES) store.connection.commitToLog();
      else store.connection.commit();
      signal.throwIfAborted();
      await store.connection.beginWriting(onWait);
      if (store.catchUp()) {
        scan = this.#afterOtherWriter(options);
        changes = changesBetween(store.files, scan);
      }
      if (isEmpty(changes)) return scan;
      total = done + changes.suspects.length;
      const deadline = performance.now() + COMMIT_EVERY_MS;
      await applyChanges(this.#root, store, changes, () => signal.aborted || performance.now() > deadline, onFile);
    }
  }
}
