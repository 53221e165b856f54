import { once } from "node:events";
import type { CodegraphExploreArgs } from "../../generated/codegraph-types.ts";
import { type Backend, type BackendStatus, type Call, NotSent, type Reply } from "../../runtime/backend.ts";
import type { Checkout } from "../../workspace/checkout.ts";
import type { BackendSession } from "../graph-backend.ts";
import { CodegraphCli, type Watcher } from "./cli.ts";
import { type AskConsent, Indexer, Unindexed } from "./indexer.ts";
import { selectWorktree } from "./worktree.ts";

export interface CodegraphSession extends Omit<BackendSession, "background" | "tellUser"> {
  askConsent: AskConsent;
  /** Called once for each index, when it is ready. */
  watch(root: string, watcher: Watcher): void;
  warn(message: string): void;
}

export interface Setup extends BackendStatus {
  /** When the state began, in milliseconds of `Date.now()`. */
  since: number;
}

/** `codegraph_explore`, on an index for each selected worktree. */
export class CodegraphBackend implements Backend {
  /** By worktree root. A failed setup is `corrupt`, and one that waits for another session is `busy`. */
  readonly setups = new Map<string, Setup>();
  isUnavailable = false;
  runningQueries = 0;
  readonly #session: CodegraphSession;
  readonly #cli: CodegraphCli;
  readonly #indexer: Indexer;
  readonly #pending = new Map<string, Promise<void>>();
  readonly #watched = new Set<string>();
  #prerequisites: Promise<void> | undefined;

  constructor(file: string, session: CodegraphSession) {
    this.#session = session;
    this.#cli = new CodegraphCli(file);
    this.#indexer = new Indexer(this.#cli, session.askConsent, session.signal);
  }

  /** Never rejects: faults go to the user as warnings. */
  async start(worktree: Checkout | undefined): Promise<void> {
    await (worktree ? this.#setUp(worktree) : this.#checkPrerequisites()).catch(() => undefined);
  }

  async send({ args, route, signal }: Call): Promise<Reply> {
    const { query, maxFiles, projectPath } = args as unknown as CodegraphExploreArgs;
    const worktree = selectWorktree(route.directory, projectPath);
    await unlessAborted(this.#setUp(worktree), signal);
    this.#countQuery(1);
    try {
      return { outcome: "answered", text: await this.#cli.explore(worktree.root, query, maxFiles, signal) };
    } finally {
      this.#countQuery(-1);
    }
  }

  /** Resolves when this session writes no index. */
  async finishIndexing(): Promise<void> {
    const writing = [...this.#pending].filter(([root]) => this.setups.get(root)?.state === "indexing");
    await Promise.allSettled(writing.map(([, setup]) => setup));
  }

  /** After the session's signal is aborted, resolves when its programs are gone. */
  async close(): Promise<void> {
    await Promise.allSettled([this.#prerequisites, ...this.#pending.values()]);
  }

  /** Only a setup under way is shared. A later query looks again, so a repair or a new index counts at once. */
  #setUp(worktree: Checkout): Promise<void> {
    const { root } = worktree;
    const setup = this.#pending.get(root) ?? this.#runSetup(worktree).finally(() => this.#pending.delete(root));
    this.#pending.set(root, setup);
    return setup;
  }

  async #runSetup(worktree: Checkout): Promise<void> {
    const { root } = worktree;
    await this.#checkPrerequisites();
    try {
      await this.#indexer.prepare(worktree, (status) => this.#report(root, status));
      this.#session.signal.throwIfAborted();
      if (!this.#watched.has(root)) this.#session.watch(root, this.#cli.watcher(root));
      this.#watched.add(root);
      this.#report(root, { state: "ready" });
    } catch (error) {
      this.#report(root, { state: error instanceof Unindexed ? "unindexed" : "corrupt" });
      if (!(error instanceof Unindexed)) this.#session.warn((error as Error).message);
      throw error;
    }
  }

  #checkPrerequisites(): Promise<void> {
    const session = this.#session;
    this.#prerequisites ??= this.#cli.checkVersion(session.cwd, session.signal).catch((error: Error) => {
      const advice = "Repair it, for example with `npm install -g @colbymchenry/codegraph`, then run /reload.";
      const message = `CodeGraph's prerequisites are missing: ${error.message}\n${advice}`;
      this.isUnavailable = true;
      session.statusChanged();
      session.warn(message);
      throw new NotSent(message);
    });
    return this.#prerequisites;
  }

  #report(root: string, status: BackendStatus): void {
    if (this.setups.get(root)?.state === status.state) return;
    // A worktree that was removed and added again is out of its old watcher's sight.
    if (status.state !== "ready") this.#watched.delete(root);
    this.setups.set(root, { ...status, since: Date.now() });
    this.#session.statusChanged();
  }

  #countQuery(change: number): void {
    this.runningQueries += change;
    this.#session.statusChanged();
  }
}

/** Ends this caller's wait, and leaves `shared` running for the others. */
async function unlessAborted(shared: Promise<void>, signal: AbortSignal): Promise<void> {
  await Promise.race([shared, signal.aborted || once(signal, "abort")]);
  if (signal.aborted) throw new NotSent("codegraph_explore was cancelled while it waited for the index.");
}
