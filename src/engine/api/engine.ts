import { resolve as resolvePath } from "node:path";
import { messageOf } from "../base/message-of.ts";
import { Refusal } from "../base/refusal.ts";
import type { ProjectView } from "../index/project-view.ts";
import type { Scan } from "../index/scan/scan.ts";
import { faultOf } from "../index/store/faults.ts";
import { restWorkers } from "../index/workers/pool.ts";
import type { WorktreeIndex } from "../index/worktree-index.ts";
import type { Progress, SessionRequest, ToolDocument, Watch } from "../model/protocol.ts";
import { ANSWERS_EARLY, REPEATABLE } from "../tools/registry.ts";
import type { Answer, ToolContext } from "../tools/tool.ts";
import { answerDocument, problemDocument } from "./document.ts";
import { EarlyAnswers, type OnDraft } from "./early-answers.ts";
import { findTool } from "./find-tool.ts";
import { locateProject } from "./locate-project.ts";
import { UpdateWatch } from "./long-update.ts";
import { OpenIndexes } from "./open-indexes.ts";
import { Repeats } from "./repeats.ts";
import { Turns } from "./turns.ts";

export type Request = Omit<SessionRequest, "id"> & Partial<Watch>;

type Work<Result> = (context: ToolContext) => Result | Promise<Result>;

interface Task<Result> {
  work: Work<Result>;
  isReadOnly: boolean;
  /** Set if a draft may answer in place of the index. */
  onDraft?: OnDraft;
}

/** The index as it is, then a rebuilt one, then one in memory, with one attempt to spare for a file that changed. */
const MAX_ATTEMPTS = 4;
/** Calls come in bursts, and reading one large file ahead would hold the next call up. */
const IDLE_MS = 300;
const NEVER = new AbortController().signal;

/** The one way into the engine, for the command line, the session and the library alike. */
export class Engine {
  readonly #staysWarm: boolean;
  readonly #indexes: OpenIndexes;
  readonly #turns = new Turns();
  readonly #update = new UpdateWatch();
  readonly #repeats: Repeats;
  readonly #early: EarlyAnswers;
  /** Settles when the mutations so far have ended. A draft must not overtake them. */
  #mutations = Promise.resolve();
  #preloading: NodeJS.Timeout | undefined;

  /**
   * One that `staysWarm` watches large projects and reads ahead when idle. It keeps its process alive until `close`.
   * One that `endsSoon` does not go on with the index after an early answer: see `leaveIndexing`.
   */
  constructor({ staysWarm = false, endsSoon = false } = {}) {
    this.#staysWarm = staysWarm;
    this.#repeats = new Repeats(staysWarm);
    this.#indexes = new OpenIndexes(staysWarm);
    this.#early = new EarlyAnswers(this.#indexes, this.#update, endsSoon ? undefined : (request) => this.call(request));
  }

  /** Runs a tool, or without one brings the index and its links up to date. Never throws. */
  call(request: Request): Promise<ToolDocument> {
    this.#early.prepareFor(request);
    const impatience = new AbortController();
    const signal = request.signal ? AbortSignal.any([request.signal, impatience.signal]) : impatience.signal;
    const loading = taskOf(request, this.#repeats);
    const earlierMutations = this.#mutations;
    const inTurn = this.#serve({ ...request, signal }, loading).then(
      (answer) => answerDocument(answer, request.asksUser),
      (error) => problemDocument(signal.aborted && !(error instanceof Refusal) ? cancelled() : error),
    );
    const { promise, resolve } = Promise.withResolvers<ToolDocument>();
    const ended = new AbortController();
    inTurn.then(resolve).finally(() => ended.abort());
    Promise.all([loading, earlierMutations])
      .then(async ([{ onDraft }]) => {
        const withdraw = () => impatience.abort();
        const early = onDraft && (await this.#early.answer(request, onDraft, { ended: ended.signal, withdraw }));
        if (early) resolve(early);
      })
      // The call's own turn meets the same fault, and reports it.
      .catch(() => {});
    return promise;
  }

  /** Lists a project's files without waiting for its index. */
  async scan({ cwd, exclude }: Request): Promise<{ root: string; scan: Scan }> {
    const root = locateProject(resolvePath(cwd));
    return { root, scan: await this.#indexes.of(root).look(exclude) };
  }

  /** Runs `work`, which must change nothing, on an up-to-date project. The project is of no use after it returns. */
  inspect<Result>(request: Request, work: Work<Result>): Promise<Result> {
    return this.#serve(request, Promise.resolve({ work, isReadOnly: true }));
  }

  /** Lets a process of its own build the index that an early answer did without. Call it before `close`. */
  async leaveIndexing(): Promise<void> {
    await this.#turns.take(NEVER, async () => this.#indexes.trim(0));
    await this.#early.leaveIndexing();
  }

  /** Stops the update that goes on after an early answer, and keeps what it has done. Call it before `close`. */
  async stopIndexing(): Promise<void> {
    this.#early.stopIndexing();
    await this.#turns.take(NEVER, async () => {});
  }

  close(): void {
    clearTimeout(this.#preloading);
    this.#repeats.settle();
    this.#early.close();
    this.#indexes.trim(0);
  }

  /** Takes its place in line before the tool has loaded, so that calls keep their order. */
  #serve<Result>(request: Request, loading: Promise<Task<Result>>): Promise<Result> {
    // A request that is refused must still pass on that files have changed.
    if (request.rescan) this.#indexes.expireScans();
    const inTurn = this.#turns.take(request.signal ?? NEVER, async () => this.#run(request, await loading));
    this.#mutations = Promise.allSettled([
      this.#mutations,
      loading.then<unknown>(({ isReadOnly }) => isReadOnly || inTurn),
    ]).then(() => {});
    return inTurn.finally(this.#update.follow((progress) => request.onProgress?.(progress)));
  }

  async #run<Result>(request: Request, task: Task<Result>): Promise<Result> {
    if (!task.isReadOnly) this.#indexes.expireScans();
    try {
      return await this.#attempt(request, task);
    } finally {
      if (!task.isReadOnly) this.#indexes.expireScans();
      this.#update.report(undefined);
      if (!request.signal?.aborted) this.#early.rest();
      this.#indexes.trim();
      restWorkers();
      if (this.#staysWarm) this.#preloadAfter(IDLE_MS);
    }
  }

  /** Tries again after a fault in the index, or when a file changed under the tool, unless that would repeat an effect. */
  async #attempt<Result>(request: Request, { work, isReadOnly }: Task<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      const entered = new Map<WorktreeIndex, ProjectView | undefined>();
      const isOutdated = () => attempt === 1 && isReadOnly && entered.values().some((view) => view?.isOutdated);
      let mayRepeat = attempt < MAX_ATTEMPTS;
      try {
        const context = await this.#contextFor(request, entered);
        if (!isReadOnly) context.signal.throwIfAborted();
        mayRepeat &&= isReadOnly;
        const result = await work(context);
        if (!isOutdated()) return result;
      } catch (error) {
        const fault = faultOf(error);
        if (fault) for (const index of entered.keys()) index.recoverFrom(error);
        // An error that nobody planned for may have struck between two writes that belong together.
        else if (!(error instanceof Refusal || request.signal?.aborted))
          for (const index of entered.keys()) index.closeStore();
        if (!fault && !isOutdated()) throw error;
        if (fault && !mayRepeat) throw indexFailed(error, isReadOnly);
      } finally {
        for (const index of entered.keys()) index.leave();
      }
      this.#indexes.expireScans();
    }
  }

  async #contextFor(request: Request, entered: Map<WorktreeIndex, ProjectView | undefined>): Promise<ToolContext> {
    const { cwd, exclude, signal = NEVER } = request;
    const onProgress = (progress: Progress) => {
      if (progress.phase === "waiting" || progress.total > 0) this.#update.report(progress);
    };
    const open: ToolContext["open"] = async (directory, { rebuild = false } = {}) => {
      const index = this.#indexes.of(locateProject(resolvePath(cwd, directory)));
      const known = entered.get(index);
      if (known && !rebuild) return known;
      entered.set(index, undefined);
      const view = await index.enter({ exclude, rebuild, signal, onProgress });
      entered.set(index, view);
      return view;
    };
    return { project: await open("."), cwd: resolvePath(cwd), signal, open };
  }

  #preloadAfter(delay: number): void {
    clearTimeout(this.#preloading);
    this.#preloading = setTimeout(() => {
      if (this.#turns.isIdle && this.#indexes.latest?.preload()) this.#preloadAfter(0);
    }, delay).unref();
  }
}

async function taskOf({ tool, args }: Request, repeats: Repeats): Promise<Task<Answer>> {
  if (tool === undefined) return { work: synchronize, isReadOnly: true };
  const [{ checkCall }, { spec, run, worksOnDraft }] = await Promise.all([import("./check-call.ts"), findTool(tool)]);
  const checked = checkCall(spec, args) as never;
  const answersEarly = ANSWERS_EARLY.has(spec.name);
  const onDraft = worksOnDraft || answersEarly ? { tool, args: checked, readsAll: answersEarly } : undefined;
  const work: Work<Answer> = (context) =>
    spec.read_only && spec.name in REPEATABLE
      ? repeats.answer([spec.name, checked], context, () => run(checked, context))
      : run(checked, context);
  return { work, isReadOnly: spec.read_only, onDraft };
}

async function synchronize({ project }: ToolContext): Promise<Answer> {
  await project.graph("code");
  const { root, files, skipped, state, generation } = project;
  const { parsed, linked } = state;
  return {
    text: `Indexed ${files.size} files in ${root}: ${parsed} parsed now, ${skipped.length} skipped.`,
    data: { project_root: root, generation, files: files.size, parsed, linked, skipped: skipped.length },
  };
}

const cancelled = () => new Refusal("cancelled", "cancelled", "The call was cancelled, and changed nothing.");

const indexFailed = (error: unknown, isReadOnly: boolean) =>
  new Refusal(
    "unavailable",
    "index_failed",
    `The index failed (${messageOf(error)}) and was reset. ${isReadOnly ? "Call the tool again" : "Check whether the change was made before you repeat it"}.`,
  );
