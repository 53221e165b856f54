/**
 * Follows one agent's work in one project, and reports what it newly broke. Looking at the files needs no index and no
 * turn, so an edit is recorded at once, and judged whenever the index is ready.
 */
import { pathInside } from "../../workspace/paths.ts";
import { retrieveCall } from "../../workspace/saved-answers.ts";
import { untilIdle } from "../base/idle.ts";
import { type Entry, type Ledger, type OpenBreak, withEntry } from "../features/guard/ledger.ts";
import { loadReview } from "../features/guard/load-review.ts";
import {
  changedSince,
  differingPaths,
  isSameCommit,
  type Snapshot,
  stampsOf,
  takeSnapshot,
} from "../features/guard/snapshot.ts";
import type { Break } from "../features/review/break.ts";
import { newBreaks } from "../features/review/compare.ts";
import { Git } from "../git/repository.ts";
import type { GuardEvent, GuardReport, NamedFile } from "../model/protocol.ts";
import { noteOf } from "../tools/review/guard-note.ts";
import type { Engine, Request } from "./engine.ts";
import { Turns } from "./turns.ts";

/** Plain data, so that a caller with a process per call can store it. */
export interface GuardState {
  latest?: Snapshot;
  /** The states that are still to be judged, oldest first. */
  waiting: Entry[];
  ledger?: Ledger;
}

const NEVER = new AbortController().signal;
const ready = untilIdle(new Set<string>());

export class Guard {
  readonly state: GuardState;
  readonly #engine: Engine;
  readonly #looks = new Turns();
  readonly #judgements = new Turns();
  #root = "";

  constructor(engine: Engine, state: GuardState = { waiting: [] }) {
    this.#engine = engine;
    this.state = state;
  }

  /** Records the files as they are, and whose doing that is. */
  look(request: Request, event: GuardEvent): Promise<void> {
    return this.#looks.take(NEVER, async () => {
      const { root, scan } = await this.#engine.scan(request);
      const { latest } = this.state;
      const { now, isGitsWork } = await takeSnapshot({ git: new Git(root), scan, until: event.until }, latest);
      this.#root = root;
      this.state.latest = now;
      const { work } = event;
      if (!work || (work.isUnbounded && isGitsWork)) return this.#enter({ snapshot: now });
      const named = work.files.flatMap((file) => {
        const path = pathInside(root, file.path) ?? "";
        // Any other file is ignored, or of no kind that is compared.
        return now.stamps.has(path) || now.version.saved.has(path) ? { ...file, path } : [];
      });
      const before = work.isUnbounded && latest ? latest : now;
      this.#enter({ snapshot: withEarlierTexts(before, named, latest) });
      this.#enter({ snapshot: now, step: work.step });
    });
  }

  /** Judges what `look` has recorded. The note holds the breaks of the steps after `heard`. */
  report(request: Request, heard: number, callFor = (handle: string) => retrieveCall(handle, 0)): Promise<GuardReport> {
    return this.#judgements.take(NEVER, async () => {
      const { state } = this;
      for (let entry = state.waiting[0]; entry; entry = state.waiting[0]) {
        const { snapshot } = entry;
        try {
          state.ledger = await withEntry(state.ledger, entry, (base) => this.#compare(request, base, snapshot));
        } catch (error) {
          // What could not be judged must not fail again with every later edit.
          if (!request.signal?.aborted) Object.assign(state, { ledger: undefined, waiting: [] });
          throw error;
        }
        state.waiting.shift();
      }
      const open = state.ledger?.open ?? [];
      const untold = open.flatMap((found) => newerThan(heard, found));
      return {
        open: open.length,
        newest: open.flatMap(({ sites }) => sites).reduce((newest, { step }) => Math.max(newest, step), 0),
        note: untold.length > 0 ? noteOf(this.#root, untold, "Code graph:", callFor) : undefined,
        notice: open.length > 0 ? noteOf(this.#root, open, "Still broken:", shellCall) : undefined,
      };
    });
  }

  /** Loads what a judgement needs while the model thinks, once after each start and each rest. */
  async getReady(request: Request): Promise<void> {
    if (ready.has(this.#root)) return;
    ready.add(this.#root);
    await this.#engine.inspect({ ...request, rescan: false }, ({ project }) => loadReview(project));
  }

  /** While the index is not ready, the agent's messages in a row become one. The first entry may be under judgement. */
  #enter(entry: Entry): void {
    const { waiting } = this.state;
    const last = waiting.at(-1);
    const { version } = entry.snapshot;
    if (last && isSameCommit(last.snapshot.version, version)) {
      if (differingPaths(last.snapshot.version, version).length === 0) return;
    }
    if (waiting.length > 1 && !last?.step === !entry.step) waiting.pop();
    waiting.push(entry);
  }

  #compare(request: Request, base: Snapshot["version"], head: Snapshot): Promise<Break[]> {
    return this.#engine.inspect({ ...request, rescan: false }, async ({ project, signal }) => {
      // The files may have moved on while this waited for the index.
      const { scan } = await this.#engine.scan(request);
      const only = [...differingPaths(base, head.version), ...changedSince(head, stampsOf(project.root, scan))];
      return newBreaks(project, new Git(project.root, signal), { base, head: head.version }, only);
    });
  }
}

export const shellCall = (handle: string): string => `pi-tracedecay tool retrieve --handle ${handle}`;

function newerThan(step: number, found: OpenBreak): OpenBreak[] {
  const sites = found.sites.filter((site) => site.step > step);
  return sites.length > 0 ? [{ ...found, sites }] : [];
}

/** `snapshot`, but with the named files as they were: as given, else as `seen` last, else as committed. */
function withEarlierTexts(snapshot: Snapshot, files: NamedFile[], seen?: Snapshot): Snapshot {
  if (files.length === 0) return snapshot;
  const saved = new Map(snapshot.version.saved);
  const stamps = new Map(snapshot.stamps);
  const known = seen && isSameCommit(seen.version, snapshot.version) ? seen.version.saved : undefined;
  for (const { path, earlier } of files) {
    stamps.set(path, "");
    if (earlier !== undefined) saved.set(path, earlier === null ? undefined : Buffer.from(earlier, "base64"));
    else if (known?.has(path)) saved.set(path, known.get(path));
    else saved.delete(path);
  }
  return { ...snapshot, version: { ...snapshot.version, saved }, stamps };
}
