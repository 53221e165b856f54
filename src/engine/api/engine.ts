import { resolve } from "node:path";
import { messageOf } from "../base/message-of.ts";
import { Refusal } from "../base/refusal.ts";
import type { ProjectView } from "../index/project-view.ts";
import { faultOf } from "../index/store/faults.ts";
import { restWorkers } from "../index/workers/pool.ts";
import type { WorktreeIndex } from "../index/worktree-index.ts";
import type { Progress, SessionRequest, ToolDocument, Watch } from "../model/protocol.ts";
import type { Answer, ToolContext } from "../tools/tool.ts";
import { answerDocument, problemDocument } from "./document.ts";
import { findTool } from "./find-tool.ts";
import { locateProject } from "./locate-project.ts";
import { OpenIndexes } from "./open-indexes.ts";
import { Turns } from "./turns.ts";

export type Request = Omit<SessionRequest, "id"> & Partial<Watch>;

type Work<Result> = (context: ToolContext) => Result | Promise<Result>;

interface Task<Result> {
  work: Work<Result>;
  isReadOnly: boolean;
  worksOnDraft?: boolean;
}

/** The index as it is, then a rebuilt one, then one in memory, with one attempt to spare for a file that changed. */
const MAX_ATTEMPTS = 4;
/** An update of more files than this is not waited for by the tools that can do without. */
const LONG_UPDATE_FILES = 200;
/** Calls come in bursts, and reading one large file ahead would hold the next call up. */
const IDLE_MS = 300;
const NEVER = new AbortController().signal;

/** The one way into the engine, for the command line, the session and the library alike. */
export class Engine {
  readonly #staysWarm: boolean;
  readonly #indexes: OpenIndexes;
  readonly #turns = new Turns();
  /** Aborted while the request whose turn it is has a long update to make. */
  #shortWait = new AbortController();
  /** Settles when the mutations so far have ended. A draft must not overtake them. */
  #mutations = Promise.resolve();
  #preloading: NodeJS.Timeout | undefined;

  /** One that `staysWarm` watches large projects and reads ahead when idle. It keeps its process alive until `close`. */
  constructor({ staysWarm = false } = {}) {
    this.#staysWarm = staysWarm;
    this.#indexes = new OpenIndexes(staysWarm);
  }

  /** Runs a tool, or without one brings the index and its links up to date. Never throws. */
  call(request: Request): Promise<ToolDocument> {
    return this.#serve(request, taskOf(request)).then(
      (answer) => answerDocument(answer, request.asksUser),
      (error) => problemDocument(request.signal?.aborted && !(error instanceof Refusal) ? cancelled() : error),
    );
  }

  /** Runs `work`, which must change nothing, on an up-to-date project. The project is of no use after it returns. */
  inspect<Result>(request: Request, work: Work<Result>): Promise<Result> {
    return this.#serve(request, Promise.resolve({ work, isReadOnly: true }));
  }

  close(): void {
    clearTimeout(this.#preloading);
    this.#indexes.trim(0);
  }

  /** Takes its place in line before the tool has loaded, so that calls keep their order. */
  async #serve<Result>(request: Request, loading: Promise<Task<Result>>): Promise<Result> {
    // A request that is refused must still pass on that files have changed.
    if (request.rescan) this.#indexes.expireScans();
    const impatience = new AbortController();
    const signal = request.signal ? AbortSignal.any([request.signal, impatience.signal]) : impatience.signal;
    const inTurn = this.#turns.take(signal, async () => this.#run({ ...request, signal }, await loading));
    const earlierMutations = this.#mutations;
    this.#mutations = Promise.allSettled([
      earlierMutations,
      loading.then<unknown>(({ isReadOnly }) => isReadOnly || inTurn),
    ]).then(() => {});
    const task = await loading.catch(() => undefined);
    if (!task?.worksOnDraft) return inTurn;

    const { signal: longUpdate } = this.#shortWait;
    const giveUp = () => impatience.abort();
    if (longUpdate.aborted) giveUp();
    longUpdate.addEventListener("abort", giveUp);
    try {
      return await inTurn;
    } catch (error) {
      if (error !== impatience.signal.reason) throw error;
      await earlierMutations;
      const draft = this.#indexes.of(locateProject(resolve(request.cwd))).draft(request.exclude);
      const context = {
        project: draft,
        cwd: resolve(request.cwd),
        signal: request.signal ?? NEVER,
        open: async () => draft,
      };
      return await draft.settle(() => task.work(context));
    } finally {
      longUpdate.removeEventListener("abort", giveUp);
    }
  }

  async #run<Result>(request: Request, task: Task<Result>): Promise<Result> {
    if (!task.isReadOnly) this.#indexes.expireScans();
    try {
      return await this.#attempt(request, task);
    } finally {
      if (!task.isReadOnly) this.#indexes.expireScans();
      if (this.#shortWait.signal.aborted) this.#shortWait = new AbortController();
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
      if (progress.phase === "waiting" || progress.total > LONG_UPDATE_FILES) this.#shortWait.abort();
      if (progress.phase === "waiting" || progress.total > 0) request.onProgress?.(progress);
    };
    const open: ToolContext["open"] = async (directory, { rebuild = false } = {}) => {
      const index = this.#indexes.of(locateProject(resolve(cwd, directory)));
      const known = entered.get(index);
      if (known && !rebuild) return known;
      entered.set(index, undefined);
      const view = await index.enter({ exclude, rebuild, signal, onProgress });
      entered.set(index, view);
      return view;
    };
    return { project: await open("."), cwd: resolve(cwd), signal, open };
  }

  #preloadAfter(delay: number): void {
    clearTimeout(this.#preloading);
    this.#preloading = setTimeout(() => {
      if (this.#turns.isIdle && this.#indexes.latest?.preload()) this.#preloadAfter(0);
    }, delay).unref();
  }
}

async function taskOf({ tool, args }: Request): Promise<Task<Answer>> {
  if (tool === undefined) return { work: synchronize, isReadOnly: true };
  const [{ checkCall }, { spec, run, worksOnDraft }] = await Promise.all([import("./check-call.ts"), findTool(tool)]);
  const checked = checkCall(spec, args) as never;
  return { work: (context) => run(checked, context), isReadOnly: spec.read_only, worksOnDraft };
}

async function synchronize({ project }: ToolContext): Promise<Answer> {
  await project.graph();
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
