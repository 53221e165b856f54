import { unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import { BUILD_FILES, FLAG, Freshness, type Staleness } from "../../backends/graphify/freshness.ts";
import { stringAt } from "../../runtime/json.ts";
import { realPathOf } from "../../workspace/paths.ts";
import type { Host } from "../host.ts";
import type { OutputPlace } from "./wording.ts";

const WRITE_ENTRY = "pi-tracedecay.graphify-write";
const POLL_MS = 1000;

/** Keeps the staleness of one graph current for a session. */
export class Monitor {
  /** The outcome of the last check. */
  staleness: Staleness | undefined;
  readonly #host: Host;
  readonly #freshness: Freshness;
  readonly #witness: { startedAt: number; updatedAt: number; written: Set<string> };
  readonly #watched: string[];
  readonly #onFileChange = () => this.#host.background(() => this.check());
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<void> | undefined;

  constructor(host: Host, place: OutputPlace) {
    this.#host = host;
    this.#freshness = new Freshness(place, host.signal, (message) => host.tellUser(message));
    this.#witness = {
      startedAt: Date.parse(host.ctx.sessionManager.getHeader()?.timestamp ?? "") || Date.now(),
      updatedAt: 0,
      written: new Set(host.entries(WRITE_ENTRY).flatMap((entry) => stringAt(entry, "path") ?? [])),
    };
    // A rebuild in another terminal fires no event in Pi. Polling also survives the folder being replaced.
    this.#watched = host.ctx.hasUI ? [...BUILD_FILES, FLAG].map((name) => join(place.folder, name)) : [];
    for (const file of this.#watched) watchFile(file, { persistent: false, interval: POLL_MS }, this.#onFileChange);
  }

  close(): void {
    for (const file of this.#watched) unwatchFile(file, this.#onFileChange);
  }

  noteWrite(file: string): void {
    const entry = { format: 1, path: realPathOf(file) } as const;
    if (!this.#witness.written.has(entry.path)) this.#host.appendEntry(WRITE_ENTRY, entry);
    this.#witness.written.add(entry.path);
  }

  noteUpdate(): void {
    this.#witness.updatedAt = Date.now();
  }

  /** Resolves after a check that began after this call. Calls that arrive during a check share the next one. */
  check(): Promise<void> {
    this.#queued ??= this.#running.then(async () => {
      this.#queued = undefined;
      this.staleness = await this.#freshness.check(this.#witness);
      this.#host.statusChanged();
    });
    this.#running = this.#queued.catch(() => undefined);
    return this.#queued;
  }
}
