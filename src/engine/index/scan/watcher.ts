/** Says when a project's folders have been left alone. It can only save a scan: any doubt counts as a change. */
import { type FSWatcher, statfsSync, statSync, watch } from "node:fs";
import { join } from "node:path";

/**
 * The numbers by which Linux names ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. A network or a virtual machine's
 * share tells nothing of a write from the other side.
 */
const LOCAL_FILE_SYSTEMS = new Set([0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630]);

export class Watcher {
  /** When it last began to watch a folder, or heard of a change. Never, while it watches none. */
  quietSince = Number.POSITIVE_INFINITY;
  readonly #root: string;
  readonly #watches = new Map<string, { identity: string; watch: FSWatcher }>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Watches just these folders, or none if the system has no watch left or may lose events. */
  follow(folders: ReadonlyMap<string, unknown>): void {
    for (const base of this.#watches.keys()) if (!folders.has(base)) this.#stop(base);
    try {
      for (const base of folders.keys()) this.#start(base);
    } catch {
      this.close();
    }
  }

  close(): void {
    for (const base of this.#watches.keys()) this.#stop(base);
    this.quietSince = Number.POSITIVE_INFINITY;
  }

  #start(base: string): void {
    const path = join(this.#root, base);
    // A watch stays with the folder that had the path, and a new folder may get the old one's number.
    const { dev, ino, birthtimeMs } = statSync(path);
    const identity = `${dev} ${ino} ${birthtimeMs}`;
    if (this.#watches.get(base)?.identity === identity) return;
    this.#stop(base);
    if (!LOCAL_FILE_SYSTEMS.has(statfsSync(path).type)) throw new Error(`${path} may lose events`);
    const hear = () => {
      this.quietSince = performance.now();
    };
    this.#watches.set(base, {
      identity,
      watch: watch(path, { persistent: false }, hear).on("error", () => this.close()),
    });
    hear();
  }

  #stop(base: string): void {
    this.#watches.get(base)?.watch.close();
    this.#watches.delete(base);
  }
}
