/** Decides when a draft answers in place of the index, and what becomes of the index afterwards. */
import { resolve as resolvePath } from "node:path";
import { draftScanOf } from "../index/draft/draft-scan.ts";
import { forgetParsed, giveWayTo } from "../index/handover.ts";
import type { Progress, ToolDocument } from "../model/protocol.ts";
import { DraftProcess } from "./draft-process.ts";
import type { Request } from "./engine.ts";
import { locateProject } from "./locate-project.ts";
import { isLong, outlastsReading, type UpdateWatch } from "./long-update.ts";
import type { OpenIndexes } from "./open-indexes.ts";

export interface OnDraft {
  tool: string;
  args: unknown;
  /** The draft will read every file. */
  readsAll: boolean;
}

/** The same call in its turn, which waits for the index. */
export interface InTurn {
  ended: AbortSignal;
  withdraw(): void;
}

export class EarlyAnswers {
  readonly #drafts = new DraftProcess();
  readonly #indexes: OpenIndexes;
  readonly #update: UpdateWatch;
  readonly #goOn: ((request: Request) => void) | undefined;
  /** Ends the updates that nobody waits for. */
  #background = new AbortController();
  /** The project whose index an early answer left unbuilt, where that does not go on in this process. */
  #unbuilt: { cwd: string; exclude: string[] } | undefined;

  /** `goOn` builds the index after an early answer. Without it, `leaveIndexing` does. */
  constructor(indexes: OpenIndexes, update: UpdateWatch, goOn?: (request: Request) => void) {
    this.#indexes = indexes;
    this.#update = update;
    this.#goOn = goOn;
  }

  prepareFor(request: Request): void {
    this.#drafts.prepareFor(request);
  }

  /** Asks a draft once a long update is under way, unless the call has ended. The update gives way meanwhile. */
  answer(request: Request, call: OnDraft, inTurn: InTurn): Promise<ToolDocument | undefined> {
    const { promise, resolve } = Promise.withResolvers<ToolDocument | undefined>();
    const { ended } = inTurn;
    const { signal } = this.#background;
    let isAsked = false;
    const unfollow = this.#update.follow((progress) => {
      if (isAsked || ended.aborted || !isLong(progress) || (call.readsAll && this.#update.isWaitingBriefly)) return;
      isAsked = true;
      resolve(this.#ask(request, call, inTurn, progress, signal));
    });
    if (ended.aborted) resolve(undefined);
    ended.addEventListener("abort", () => resolve(undefined));
    return promise.finally(unfollow);
  }

  async leaveIndexing(): Promise<void> {
    if (this.#unbuilt) await this.#drafts.leave(this.#unbuilt);
    this.#unbuilt = undefined;
  }

  stopIndexing(): void {
    this.#background.abort();
    this.#background = new AbortController();
  }

  /** For when the index has caught up. */
  rest(): void {
    this.#drafts.rest();
    forgetParsed();
  }

  close(): void {
    this.stopIndexing();
    this.#drafts.stop();
  }

  async #ask(
    request: Request,
    { readsAll, ...call }: OnDraft,
    inTurn: InTurn,
    progress: Progress,
    signal: AbortSignal,
  ) {
    const { exclude } = request;
    const cwd = resolvePath(request.cwd);
    const root = locateProject(cwd);
    const scan = draftScanOf(root, this.#indexes.of(root).scan({ exclude }));
    if (readsAll && !outlastsReading(progress, scan.files.length)) return undefined;
    const unwanted = request.signal ? AbortSignal.any([inTurn.ended, request.signal]) : inTurn.ended;
    const answer = this.#drafts.answer({ ...call, cwd, scan }, unwanted);
    giveWayTo(this.#drafts.ended);
    const document = await answer;
    if (!document) return undefined;
    // Not before the draft has handed over what it parsed, which the end of the call would cut short.
    this.#drafts.ended.then(() => {
      inTurn.withdraw();
      this.#goOn?.({ cwd, exclude, rescan: false, signal });
    });
    if (!this.#goOn && readsAll && !this.#update.isWaiting) this.#unbuilt = { cwd, exclude };
    return document;
  }
}
