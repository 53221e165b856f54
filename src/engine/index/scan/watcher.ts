import { join } from "node:path";
import type { AsyncSubscription } from "@parcel/watcher";
import type { Listing } from "./walk.ts";

/** Says when the folders of one listing have been left alone. It can only save a scan: any doubt counts as a change. */
export class Watcher {
  readonly listing: Listing;
  /** When it began to watch, or last heard of a change. Never, before it has begun and after it has failed. */
  quietSince = Number.POSITIVE_INFINITY;
  readonly #subscription: Promise<AsyncSubscription | undefined>;
  #hasEnded = false;

  constructor(root: string, listing: Listing) {
    this.listing = listing;
    this.#subscription = this.#subscribe(root).catch(() => undefined);
  }

  close(): void {
    this.#hasEnded = true;
    this.quietSince = Number.POSITIVE_INFINITY;
    this.#subscription.then((subscription) => subscription?.unsubscribe()).catch(() => {});
  }

  async #subscribe(root: string): Promise<AsyncSubscription> {
    const { subscribe } = await import("@parcel/watcher");
    const ignore = this.listing.closedFolders.map((folder) => join(root, folder.slice(0, -1)));
    const hear = (error: Error | null) => {
      if (error) this.close();
      else if (!this.#hasEnded) this.quietSince = performance.now();
    };
    // Left to choose, the library would start Watchman, a daemon, where that is installed.
    const backend = ({ linux: "inotify", darwin: "fs-events", win32: "windows" } as const)[process.platform as "linux"];
    const subscription = await subscribe(root, hear, { ignore, backend });
    hear(null);
    return subscription;
  }
}
