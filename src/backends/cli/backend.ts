import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { propertyOf } from "../../catalog/schema.ts";
import { succeeded } from "../../process/run.ts";
import type { BackendStatus, Call, Reply, Route } from "../../runtime/backend.ts";
import { effectOf } from "../../runtime/effect.ts";
import { projectRootOf } from "../../workspace/project-root.ts";
import { shellWord } from "../../workspace/shell-word.ts";
import type { BackendSession, CatalogReport, GraphBackend, OnTools } from "../graph-backend.ts";
import { withoutRevivalDeep, withoutUserCommands } from "./advice.ts";
import { TracedecayCommand } from "./command.ts";
import { brokenRun, type CliReply, diagnostic } from "./interpret.ts";
import { committedCatalog, loadLiveCatalog } from "./live-catalog.ts";
import { describeStatus, statusFrom } from "./status.ts";
import { Worktrees } from "./worktrees.ts";

const SYNC_DELAY_MS = 1500;
const SYNC_TIMEOUT_MS = 300_000;
const QUICK_TIMEOUT_MS = 10_000;
/** How long a closing session waits for its last sync and hook. */
const CLOSE_WAIT_MS = 2000;
/** How long a query waits for the index to take in the edits before it. */
const CATCH_UP_MS = 5000;
const QUEUED = "is queued, not yet done";
const BEHIND = "TraceDecay may not have indexed the latest edits yet, so this answer may be stale.";

export const createCliBackend = (command: string, session: BackendSession, schemasFile?: string): CliBackend =>
  new CliBackend(new TracedecayCommand(command), session, schemasFile);

/** Serves the tools through the `tracedecay` binary, a process per call. */
export class CliBackend implements GraphBackend {
  readonly label = "TraceDecay";
  readonly shellCommand: string;
  readonly #command: TracedecayCommand;
  readonly #session: BackendSession;
  readonly #schemasFile: string | undefined;
  readonly #worktrees: Worktrees;
  /** Outlives the session's signal by the closing wait. */
  readonly #upkeep = new AbortController();
  readonly #running = new Set<Promise<unknown>>();
  #known: BackendStatus | undefined;
  #harvestProgress: string | undefined;
  #catalogStamp: string | undefined;
  #syncTimer: NodeJS.Timeout | undefined;
  #lastSync: Promise<unknown> = Promise.resolve();
  /** Edits that were noted, and how many of them a query has waited for. */
  readonly #edits = { noted: 0, awaited: 0 };

  constructor(command: TracedecayCommand, session: BackendSession, schemasFile?: string) {
    this.#command = command;
    this.#session = session;
    this.#schemasFile = schemasFile;
    this.shellCommand = shellWord(command.name);
    this.#worktrees = new Worktrees(async (directory, signal) => {
      const reply = await this.#read("tracedecay_active_project", directory, signal);
      return { ...reply, text: this.#forModel(reply.text) };
    });
  }

  get status(): BackendStatus {
    return { state: this.#known?.state ?? "ready", detail: this.#harvestProgress ?? this.#known?.detail };
  }

  route(directory: string, purpose: "read" | "write", signal: AbortSignal): Promise<Route> {
    return this.#worktrees.route(directory, purpose, signal);
  }

  async send({ entry, args, route, signal }: Call): Promise<Reply> {
    const isOwn = Boolean(route.borrower) || route.directory === this.#session.cwd;
    const isMutation = effectOf(entry, args) === "mutation";
    const isBehind = isOwn && !isMutation && !(await this.#catchUp(signal));
    // The outcome of a mutation must not have to be read out of prose.
    const sent = isMutation && propertyOf(entry.parameters, "format") ? { ...args, format: "json" } : args;
    const reply = await this.#command.tool(entry.name, sent, route.directory, signal, isMutation);
    if (isOwn) this.#learn(reply);
    if (reply.outcome !== "answered") return this.#forModel(reply);
    const notes = [...(isBehind ? [BEHIND] : []), ...this.#forModel(reply.notes ?? [])];
    // Other answers quote the project's files, which must stay as they are.
    return { ...(reply.data?.code_index_freshness ? this.#forModel(reply) : reply), notes };
  }

  async loadCatalog(onTools: OnTools): Promise<CatalogReport> {
    const { cwd, signal } = this.#session;
    this.#catalogStamp = this.#binaryStamp();
    this.#session.background(() => this.#probe());
    try {
      const program = this.#command.program();
      if (!program) throw new Error(`${this.#command.name} is not on PATH`);
      return await loadLiveCatalog({
        program,
        cwd,
        signal: AbortSignal.any([signal, this.#upkeep.signal]),
        schemasFile: this.#schemasFile,
        onTools: (entries, families) => onTools(withoutUserCommands(withoutRevivalDeep(entries)), families),
        onProgress: (done, total) => this.#showHarvest(`tools ${done}/${total}`),
      });
    } catch (error) {
      signal.throwIfAborted();
      // A binary whose help we cannot read may still answer, and one that is missing explains itself when called.
      onTools(
        committedCatalog().tools.filter((entry) => entry.policy?.everyday),
        [],
      );
      const skipped = [{ name: "the binary's own tool list", reason: diagnostic((error as Error).message) }];
      return { origin: "the everyday tools of the packaged catalog", skipped };
    } finally {
      this.#showHarvest(undefined);
    }
  }

  isCatalogOutdated(): boolean {
    return this.#catalogStamp !== this.#binaryStamp();
  }

  noteActivity(kind: "edit" | "prompt"): void {
    if (kind === "prompt") {
      if (this.status.state !== "ready") this.#session.background(() => this.#probe());
      return;
    }
    this.#edits.noted++;
    clearTimeout(this.#syncTimer);
    this.#syncTimer = setTimeout(() => this.#syncInBackground(), SYNC_DELAY_MS);
  }

  async forwardEvent(event: { hook_event_name: string }): Promise<string> {
    const { cwd } = this.#session;
    const input = JSON.stringify({ ...event, id: randomUUID(), cwd });
    const options = { cwd, input, signal: this.#upkeep.signal, timeoutMs: QUICK_TIMEOUT_MS };
    const run = await this.#track(this.#command.run(["hook-pi-event"], options));
    return succeeded(run) ? diagnostic(run.stdout) : "";
  }

  async describeProject(): Promise<string> {
    const { route, reply } = await this.#probe();
    const borrowing = route?.borrower
      ? [`The worktree ${route.borrower} has no index and reads from this project.`]
      : [];
    return [...describeStatus(reply, route?.root ?? projectRootOf(this.#session.cwd)), ...borrowing].join("\n");
  }

  async sync(): Promise<string> {
    const { route, reply } = await this.#probe();
    if (route?.borrower) return `Not synced: this worktree has no index of its own and reads from ${route.root}.`;
    if (!route || reply.isUnavailable || this.status.state === "unindexed") return `Not synced. ${reply.text}`;
    const options = { cwd: route.directory, signal: this.#upkeep.signal, timeoutMs: SYNC_TIMEOUT_MS };
    const run = await this.#command.run(["sync"], options);
    const said = diagnostic(`${run.stdout}\n${run.stderr}`);
    if (!succeeded(run)) return `Not synced. ${brokenRun(run, this.#command.name)?.text ?? said}`;
    if (/does not apply/.test(said)) return `Not synced: ${said}`;
    if (/\bqueued\b/.test(said)) return `Sync of ${route.root} ${QUEUED}. /tracedecay shows when the index is current.`;
    return `Sync of ${route.root} is done.\n${said}`.trim();
  }

  async version(): Promise<string> {
    const run = await this.#command.run(["--version"], { signal: this.#session.signal, timeoutMs: QUICK_TIMEOUT_MS });
    if (!succeeded(run)) return brokenRun(run, this.#command.name)?.text ?? diagnostic(run.stderr);
    return `${run.stdout.trim()} (${this.#command.program()?.file})`;
  }

  async close(): Promise<void> {
    if (this.#syncTimer) this.#syncInBackground();
    await Promise.race([Promise.allSettled(this.#running), sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
    this.#upkeep.abort();
    await Promise.allSettled(this.#running);
  }

  #syncInBackground(): void {
    clearTimeout(this.#syncTimer);
    this.#syncTimer = undefined;
    // A failure here is no news: the next answer says that it is stale, or that TraceDecay is unavailable.
    this.#lastSync = this.#track(this.#lastSync.then(() => this.sync()).catch(() => undefined));
  }

  /** Says whether the index holds every edit noted so far. `sync` may only queue its work, so `status` must confirm it. */
  async #catchUp(signal: AbortSignal): Promise<boolean> {
    const { noted, awaited } = this.#edits;
    if (noted === awaited) return true;
    if (this.#syncTimer) this.#syncInBackground();
    const timeUp = sleep(CATCH_UP_MS, false, { signal, ref: false }).catch(() => false);
    const confirmed = this.#lastSync.then(async (said) => {
      if (!String(said).includes(QUEUED)) return true;
      const wait_for = { state: "fresh", timeout_ms: CATCH_UP_MS };
      const reply = await this.#command.read("tracedecay_status", this.#session.cwd, this.#upkeep.signal, { wait_for });
      // A release that cannot wait refuses the key. Its answers carry their own warning.
      return reply.outcome !== "answered" || statusFrom(reply)?.state === "ready";
    });
    const isCaughtUp = await Promise.race([this.#track(confirmed), timeUp]);
    // One wait for each burst of edits is enough: later answers carry TraceDecay's own warning.
    this.#edits.awaited = noted;
    return isCaughtUp;
  }

  /** Commands that set up, replace or erase something go to the user instead. */
  #forModel<T>(value: T): T {
    return withoutUserCommands(value, (command) =>
      this.#session.tellUser(
        `TraceDecay advises a command that was kept from the agent. It is your decision: ${command}`,
      ),
    );
  }

  async #probe(): Promise<{ route?: Route; reply: CliReply }> {
    const { signal } = this.#upkeep;
    try {
      const route = await this.route(this.#session.cwd, "read", signal);
      return { route, reply: this.#learn(await this.#read("tracedecay_status", route.directory, signal)) };
    } catch (error) {
      return { reply: { outcome: "failed", text: (error as Error).message } };
    }
  }

  async #read(tool: string, directory: string, signal: AbortSignal): Promise<CliReply> {
    const reply = await this.#command.read(tool, directory, signal);
    return reply.isUnavailable ? this.#learn(reply) : reply;
  }

  #learn(reply: CliReply): CliReply {
    this.#known = statusFrom(reply) ?? this.#known;
    this.#session.statusChanged();
    return reply;
  }

  #showHarvest(progress: string | undefined): void {
    this.#harvestProgress = progress;
    this.#session.statusChanged();
  }

  #track<T>(work: Promise<T>): Promise<T> {
    const tracked = work.finally(() => this.#running.delete(tracked));
    this.#running.add(tracked);
    return tracked;
  }

  #binaryStamp(): string | undefined {
    const file = this.#command.program()?.file;
    const stats = file ? statSync(file, { throwIfNoEntry: false }) : undefined;
    return stats && `${file} ${stats.ino} ${stats.mtimeMs}`;
  }
}
