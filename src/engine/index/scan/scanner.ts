import { setImmediate as yieldToEvents } from "node:timers/promises";
import { differences, haveSettingsChanged, type Scan, scanProject, scanTouched } from "./scan.ts";
import { Watcher } from "./watcher.ts";

/** A scan this young is used without any check. */
const SCAN_LIFETIME_MS = 1000;
/** A smaller project is scanned in a few milliseconds, so a watcher would only add a way to be wrong. */
const WATCHED_FROM_FILES = 2000;
/** From here on a scan takes longer than the rest of an edit, so it looks only where the watcher heard something. */
const TRUSTED_FROM_FILES = 10_000;
/** While calls come, a scan that only the watcher vouches for is compared with the disk this often. */
const CHECK_EVERY_MS = 3000;

/**
 * Knows one project's files. After `expire` it looks at the disk, and in a huge project only where the watcher points.
 * Otherwise a quiet watcher keeps a scan in use. A comparison in the background catches one that loses events, and ends it.
 */
export class Scanner {
  readonly #root: string;
  readonly #watchedFrom: number;
  readonly #trustedFrom: number;
  #hasCaughtUp = false;
  #last: { scan: Scan; exclude: string; startedAt: number; isExpired: boolean } | undefined;
  readonly #watcher: Watcher;
  #mayWatch: boolean;
  #checkedAt = 0;

  constructor(root: string, mayWatch: boolean, watchedFrom = WATCHED_FROM_FILES, trustedFrom = TRUSTED_FROM_FILES) {
    this.#root = root;
    this.#watcher = new Watcher(root);
    // Other systems delay events, and do not say which disks report them all.
    this.#mayWatch = mayWatch && process.platform === "linux";
    this.#watchedFrom = watchedFrom;
    this.#trustedFrom = trustedFrom;
  }

  get isWatching(): boolean {
    return this.#watcher.quietSince < Number.POSITIVE_INFINITY;
  }

  expire(): void {
    if (this.#last) this.#last.isExpired = true;
  }

  /** The same object as before, for as long as nothing can have changed. `beforeLooking` tells whether it wrote. */
  scan(exclude: readonly string[], beforeLooking: () => boolean = () => false): Scan {
    const last = this.#last?.exclude === exclude.join("\n") ? this.#last : undefined;
    const hasCaughtUp = this.#hasCaughtUp;
    this.#hasCaughtUp = false;
    if (last && !last.isExpired && this.#holds(last.scan, last.startedAt)) return last.scan;
    const hasWritten = beforeLooking();
    const startedAt = performance.now();
    const touched = this.#watcher.takeTouched();
    const isPartial = last && touched && hasCaughtUp && !hasWritten;
    // Should the scan fail, the next must not build on the last one, as the events since then are taken.
    this.#last = undefined;
    const scan = isPartial
      ? scanTouched(this.#root, exclude, last.scan, touched)
      : scanProject(this.#root, exclude, last?.scan);
    this.#last = { scan, exclude: exclude.join("\n"), startedAt, isExpired: false };
    if (!isPartial || scan.listing !== last.scan.listing || scan.hasHardLinks) this.#watch(scan);
    if (!isPartial) this.#checkedAt = startedAt;
    else setTimeout(() => this.#last?.scan === scan && this.#checkIfDue(scan, startedAt), SCAN_LIFETIME_MS).unref();
    return scan;
  }

  /** Lets the events of all earlier writes arrive, which one whole turn of the loop does. `scan` must follow at once. */
  async catchUp(trustedFrom = this.#trustedFrom): Promise<void> {
    // Bun hears events on another thread, so nothing tells when it has caught up.
    if (process.versions.bun || !this.isWatching || (this.#last?.scan.files.size ?? 0) < trustedFrom) return;
    await yieldToEvents();
    await yieldToEvents();
    this.#hasCaughtUp = true;
  }

  /** `catchUp` and `expire` for a caller that trusts a watcher in any project. A quiet one keeps the last scan in use. */
  async expireIfTouched(): Promise<void> {
    await this.catchUp(0);
    const last = this.#last;
    const isQuiet = last && this.#hasCaughtUp && this.#watcher.quietSince <= last.startedAt;
    if (!isQuiet || haveSettingsChanged(last.scan.listing)) this.expire();
  }

  close(): void {
    this.#watcher.close();
    this.#last = undefined;
  }

  #holds(scan: Scan, startedAt: number): boolean {
    const now = performance.now();
    if (now - startedAt < SCAN_LIFETIME_MS) return true;
    if (this.#watcher.quietSince > startedAt || haveSettingsChanged(scan.listing)) return false;
    this.#checkIfDue(scan, startedAt);
    return true;
  }

  #checkIfDue(scan: Scan, startedAt: number): void {
    if (performance.now() - this.#checkedAt <= CHECK_EVERY_MS) return;
    this.#checkInBackground(scan, startedAt).catch(() => this.expire());
  }

  async #checkInBackground(scan: Scan, startedAt: number): Promise<void> {
    this.#checkedAt = performance.now();
    const steps = differences(this.#root, scan);
    for (;;) {
      await yieldToEvents(undefined, { ref: false });
      const { done, value: differs } = steps.next();
      if (done || this.#last?.scan !== scan) return;
      if (differs) break;
    }
    this.expire();
    this.#watcher.doubt();
    // The event may still be on its way.
    setTimeout(() => {
      if (this.#watcher.quietSince <= startedAt && !haveSettingsChanged(scan.listing)) this.#distrustWatcher();
    }, SCAN_LIFETIME_MS).unref();
  }

  #distrustWatcher(): void {
    this.#mayWatch = false;
    this.#watcher.close();
  }

  /** A write through a file's other name tells no watcher of this folder. */
  #watch({ listing, files, hasHardLinks }: Scan): void {
    if (this.#mayWatch && files.size >= this.#watchedFrom && !hasHardLinks) this.#watcher.follow(listing.folders);
    else this.#watcher.close();
  }
}
