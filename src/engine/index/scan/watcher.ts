/** Says what was touched in a project's folders. It can only save a scan: any doubt counts as a change. */
import { type FSWatcher, statfsSync, statSync, watch } from "node:fs";
import { join } from "node:path";

/**
 * The numbers by which Linux names ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. A network or a virtual machine's
 * share tells nothing of a write from the other side.
 */
const LOCAL_FILE_SYSTEMS = new Set([0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630]);

/** Linux drops events in silence once some 16,000 wait, and all watches of a process share that queue. */
const MAX_EVENTS = 1000;
let eventsInProcess = 0;

export class Watcher {
  /** When it last began to watch a folder, or heard of a change. Never, while it watches none. */
  quietSince = Number.POSITIVE_INFINITY;
  readonly #root: string;
  readonly #watches = new Map<string, { identity: string; stamp: string; watch: FSWatcher }>();
  /** Unset while it may have missed something. */
  #touched: Set<string> | undefined;
  #eventsBefore = 0;

  constructor(root: string) {
    this.#root = root;
  }

  /** Watches just these folders, or none if the system has no watch left or may lose events. */
  follow(folders: ReadonlyMap<string, { stamp: string }>): void {
    for (const base of this.#watches.keys()) if (!folders.has(base)) this.#stop(base);
    try {
      for (const [base, { stamp }] of folders) this.#start(base, stamp);
    } catch {
      this.close();
    }
  }

  /** The paths that it has heard of since it was last asked, or nothing if there may be more. */
  takeTouched(): ReadonlySet<string> | undefined {
    const isWhole = eventsInProcess - this.#eventsBefore < MAX_EVENTS && this.#holdsRoot();
    const touched = isWhole ? this.#touched : undefined;
    this.#touched = new Set();
    this.#eventsBefore = eventsInProcess;
    return touched;
  }

  doubt(): void {
    this.#touched = undefined;
  }

  close(): void {
    this.doubt();
    for (const base of this.#watches.keys()) this.#stop(base);
    this.quietSince = Number.POSITIVE_INFINITY;
  }

  #start(base: string, stamp: string): void {
    const known = this.#watches.get(base);
    if (stamp && known?.stamp === stamp) return;
    const path = join(this.#root, base);
    const identity = identityOf(path);
    if (known?.identity === identity) {
      known.stamp = stamp;
      return;
    }
    this.#stop(base);
    if (!LOCAL_FILE_SYSTEMS.has(statfsSync(path).type)) throw new Error(`${path} may lose events`);
    const onEvent = (_: string, name: string | null) => this.#hear(name === null ? undefined : base + name);
    this.#watches.set(base, {
      identity,
      stamp,
      watch: watch(path, { persistent: false }, onEvent).on("error", () => this.close()),
    });
    this.#hear();
  }

  /** An event about a folder may mean that all in it was replaced. */
  #hear(path?: string): void {
    this.quietSince = performance.now();
    const isMany = ++eventsInProcess - this.#eventsBefore >= MAX_EVENTS;
    if (path === undefined || isMany || this.#watches.has(`${path}/`)) this.doubt();
    else this.#touched?.add(path);
  }

  /** No watch hears when a folder above the root is moved. */
  #holdsRoot(): boolean {
    try {
      return this.#watches.get("")?.identity === identityOf(this.#root);
    } catch {
      return false;
    }
  }

  #stop(base: string): void {
    this.#watches.get(base)?.watch.close();
    this.#watches.delete(base);
  }
}

/** A watch stays with the folder that had the path, and a new folder may get the old one's number. */
function identityOf(path: string): string {
  const { dev, ino, birthtimeMs } = statSync(path);
  return `${dev} ${ino} ${birthtimeMs}`;
}
