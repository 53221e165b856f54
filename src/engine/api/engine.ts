import { resolve } from "node:path";
import { messageOf } from "../base/message-of.ts";
import { Refusal } from "../base/refusal.ts";
import type { ProjectView } from "../index/project-view.ts";
import { WorktreeIndex } from "../index/worktree-index.ts";
import type { Progress, SessionRequest, ToolDocument } from "../model/protocol.ts";
import { faultOf } from "../store/faults.ts";
import type { Answer, ToolContext } from "../tools/tool.ts";
import { answerDocument, problemDocument } from "./document.ts";
import { findTool } from "./find-tool.ts";
import { locateProject } from "./locate-project.ts";

export type Request = Omit<SessionRequest, "id"> & { onProgress?(progress: Progress): void };

type Work<Result> = (context: ToolContext) => Result | Promise<Result>;

const MAX_OPEN_PROJECTS = 4;
/** The index as it is, then a rebuilt one, then one in memory, with one attempt to spare for a file that changed. */
const MAX_ATTEMPTS = 4;

/** Keeps the indexes of recently used projects open, and serves requests one at a time. */
export class Engine {
  /** By root, least recently used first. */
  readonly #indexes = new Map<string, WorktreeIndex>();
  #queue: Promise<unknown> = Promise.resolve();

  /** Runs a tool, or without one brings the index and its links up to date. Never throws. */
  call(request: Request): Promise<ToolDocument> {
    return this.#inTurn(() => this.#answer(request)).then(answerDocument, problemDocument);
  }

  /** Runs `work`, which must change nothing, on an up-to-date project. The project is of no use after it returns. */
  inspect<Result>(request: Request, work: Work<Result>): Promise<Result> {
    return this.#inTurn(() => this.#run(request, work, true));
  }

  close(): void {
    for (const index of this.#indexes.values()) index.close();
    this.#indexes.clear();
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #answer(request: Request): Promise<Answer> {
    // A request that is refused must still pass on that files have changed.
    if (request.rescan) this.#expireScans();
    if (request.tool === undefined) return this.#run(request, synchronize, true);
    const [{ checkCall }, { spec, run }] = await Promise.all([import("./check-call.ts"), findTool(request.tool)]);
    const args = checkCall(spec, request.args) as never;
    try {
      return await this.#run(request, (context) => run(args, context), spec.read_only);
    } finally {
      if (!spec.read_only) this.#expireScans();
    }
  }

  /** Tries again after a fault in the index, or when a file changed under the tool, unless that would repeat an effect. */
  async #run<Result>(request: Request, work: Work<Result>, isReadOnly: boolean): Promise<Result> {
    if (request.rescan || !isReadOnly) this.#expireScans();
    for (let attempt = 1; ; attempt++) {
      const entered = new Map<WorktreeIndex, ProjectView | undefined>();
      const isOutdated = () => attempt === 1 && isReadOnly && entered.values().some((view) => view?.isOutdated);
      let mayRepeat = attempt < MAX_ATTEMPTS;
      try {
        const context = await this.#contextFor(request, entered);
        mayRepeat &&= isReadOnly;
        const result = await work(context);
        if (!isOutdated()) return result;
      } catch (error) {
        const fault = faultOf(error);
        if (!fault && !isOutdated()) throw error;
        if (fault) for (const index of entered.keys()) index.recoverFrom(error);
        if (fault && !mayRepeat) throw indexFailed(error);
      } finally {
        for (const index of entered.keys()) index.leave();
        this.#closeLeastUsed();
      }
      this.#expireScans();
    }
  }

  async #contextFor(request: Request, entered: Map<WorktreeIndex, ProjectView | undefined>): Promise<ToolContext> {
    const { cwd, exclude, onProgress = () => {} } = request;
    const open: ToolContext["open"] = async (directory, { rebuild = false } = {}) => {
      const index = this.#indexOf(locateProject(resolve(cwd, directory)));
      const known = entered.get(index);
      if (known && !rebuild) return known;
      entered.set(index, undefined);
      const view = await index.enter({ exclude, rebuild, onProgress });
      entered.set(index, view);
      return view;
    };
    return { project: await open("."), cwd: resolve(cwd), open };
  }

  #indexOf(root: string): WorktreeIndex {
    const index = this.#indexes.get(root) ?? new WorktreeIndex(root);
    this.#indexes.delete(root);
    this.#indexes.set(root, index);
    return index;
  }

  #closeLeastUsed(): void {
    for (const [root, index] of [...this.#indexes].slice(0, -MAX_OPEN_PROJECTS)) {
      index.close();
      this.#indexes.delete(root);
    }
  }

  #expireScans(): void {
    for (const index of this.#indexes.values()) index.expireScan();
  }
}

async function synchronize({ project }: ToolContext): Promise<Answer> {
  await project.graph();
  const { root, files, skipped, state, generation } = project;
  return {
    text: `Indexed ${files.size} files in ${root}: ${state.parsed} parsed now, ${skipped.length} skipped.`,
    data: { project_root: root, generation, files: files.size, parsed: state.parsed, skipped: skipped.length },
  };
}

const indexFailed = (error: unknown) =>
  new Refusal(
    "unavailable",
    "index_failed",
    `The index failed (${messageOf(error)}) and was reset. Call the tool again.`,
  );
