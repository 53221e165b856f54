import { setImmediate as yieldToEvents } from "node:timers/promises";
import { differences, haveSettingsChanged, type Scan, scanProject } from "./scan.ts";
import { Watcher } from "./watcher.ts";

/** A scan this young is used without any check. */
const SCAN_LIFETIME_MS = 1000;
/** A smaller project is scanned in a few milliseconds, so a watcher would only add a way to be wrong. */
const WATCHED_FROM_FILES = 2000;
/** While calls come, a scan that only the watcher vouches for is compared with the disk this often. */
const CHECK_EVERY_MS = 3000;

/**
 * Knows one project's files. After `expire` it looks at the disk, whatever the watcher says. Otherwise a quiet watcher
 * keeps a scan in use, and a comparison in the background catches a watcher that loses events and ends it.
 */
export class Scanner {
  readonly #root: string;
  readonly #watchedFrom: number;
  #last: { scan: Scan; exclude: string; startedAt: number; isExpired: boolean } | undefined;
  readonly #watcher: Watcher;
  #mayWatch: boolean;
  #checkedAt = 0;

  constructor(root: string, mayWatch: boolean, watchedFrom = WATCHED_FROM_FILES) {
    this.#root = root;
    this.#watcher = new Watcher(root);
    // Other systems delay events, and do not say which disks report them all.
    this.#mayWatch = mayWatch && process.platform === "linux";
    this.#watchedFrom = watchedFrom;
  }

  get isWatching(): boolean {
    return this.#watcher.quietSince < Number.POSITIVE_INFINITY;
  }

  expire(): void {
    if (this.#last) this.#last.isExpired = true;
  }

  /** The same object as before, for as long as nothing can have changed. */
  scan(exclude: readonly string[], beforeLooking: () => void = () => {}): Scan {
    const last = this.#last?.exclude === exclude.join("\n") ? this.#last : undefined;
    if (last && !last.isExpired && this.#holds(last.scan, last.startedAt)) return last.scan;
    beforeLooking();
    const startedAt = performance.now();
    const scan = scanProject(this.#root, exclude, last?.scan);
    this.#last = { scan, exclude: exclude.join("\n"), startedAt, isExpired: false };
    this.#checkedAt = startedAt;
    this.#watch(scan);
    return scan;
  }

  close(): void {
    this.#watcher.close();
    this.#last = undefined;
  }

  #holds(scan: Scan, startedAt: number): boolean {
    const now = performance.now();
    if (now - startedAt < SCAN_LIFETIME_MS) return true;
    if (this.#watcher.quietSince > startedAt || haveSettingsChanged(scan.listing)) return false;
    if (now - this.#checkedAt > CHECK_EVERY_MS) this.#checkInBackground(scan, startedAt).catch(() => this.expire());
    return true;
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
