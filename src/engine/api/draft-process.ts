/** The process that answers while the index is being built. It starts on first need, and takes one call at a time. */
import type { ChildProcess } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { shortName } from "../../catalog/names.ts";
import { forkModule } from "../../process/own-code.ts";
import { findCheckout } from "../../workspace/checkout.ts";
import { handOver } from "../index/handover.ts";
import { indexFileOf } from "../index/store/location.ts";
import type { ToolDocument } from "../model/protocol.ts";
import { ANSWERS_EARLY } from "../tools/registry.ts";
import type { DraftCall, FromDraft, ToDraft } from "./draft-child.ts";

const CHILD = new URL("./draft-child.ts", import.meta.url);
/** It lives for a second or two, too short to earn back the time that growing its nursery and inlining take. */
const NODE_FLAGS = ["--min-semi-space-size=32", "--no-turbo-inlining"];
/** The index waits as long. */
const PATIENCE_MS = 30_000;
/** Git's own index takes about a hundred bytes for a file. */
const LARGE_FROM_BYTES = 20_000;

export class DraftProcess {
  #child: ChildProcess | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #calls = 0;
  #hasPrepared = false;

  /** Settles once the calls so far have ended, and the index has been given what they parsed. */
  get ended(): Promise<unknown> {
    return this.#last;
  }

  /** Starts the process beside the first scan, if the call will probably need it. */
  prepareFor({ tool = "", cwd }: { tool?: string; cwd: string }): void {
    const name = `tracedecay_${shortName(tool)}`;
    if (this.#hasPrepared || !ANSWERS_EARLY.has(name)) return;
    this.#hasPrepared = true;
    const root = largeAndUnindexed(cwd);
    if (root) this.#send({ prepare: { tool: name, root } });
  }

  /** Nothing if the draft could not tell, crashed, hung or was aborted. */
  answer(call: DraftCall, signal: AbortSignal): Promise<ToolDocument | undefined> {
    const { promise, resolve } = Promise.withResolvers<ToolDocument | undefined>();
    this.#calls++;
    this.#last = this.#last
      .then(() => (signal.aborted ? undefined : this.#run(call, signal, resolve)))
      .catch(() => this.stop())
      .finally(() => {
        this.#calls--;
        resolve(undefined);
      });
    return promise;
  }

  /** Leaves the process to build the index, with what it has parsed, after this one has ended. */
  async leave(finish: { cwd: string; exclude: string[] }): Promise<void> {
    await this.#last;
    const child = this.#child;
    this.#child = undefined;
    await new Promise((resolve) => (child ? child.send({ finish } satisfies ToDraft, resolve) : resolve(undefined)));
  }

  /** Ends the process, unless it has work. */
  rest(): void {
    if (this.#calls === 0) this.stop();
  }

  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  async #run(call: DraftCall, signal: AbortSignal, onAnswer: (document?: ToolDocument) => void): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const child = this.#send({ call });
    const onMessage = (message: FromDraft) => {
      if (!("parsed" in message)) return onAnswer(message.document);
      handOver(message.parsed);
      resolve();
    };
    // The timer also keeps this process alive.
    const timer = setTimeout(reject, PATIENCE_MS);
    signal.addEventListener("abort", reject);
    child.on("message", onMessage).on("close", reject).on("error", reject);
    await promise.finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", reject);
      child.off("message", onMessage).off("close", reject).off("error", reject);
    });
  }

  #send(message: ToDraft): ChildProcess {
    if (!this.#child?.connected) {
      const options = { nodeFlags: NODE_FLAGS, serialization: "advanced", stdio: "ignore", detached: true } as const;
      this.#child = forkModule(CHILD, options).on("error", () => {});
      this.#child.unref();
      // Bun's channel has no `unref`, and follows its child.
      this.#child.channel?.unref?.();
    }
    // A failed write shows as the child's end.
    this.#child.send(message, () => {});
    return this.#child;
  }
}

/** The project's root, by a guess that lists no folder. */
function largeAndUnindexed(cwd: string): string | undefined {
  try {
    const checkout = findCheckout(cwd);
    const isLarge = checkout && statSync(join(checkout.gitDir, "index")).size > LARGE_FROM_BYTES;
    return isLarge && !existsSync(indexFileOf(checkout.root)) ? checkout.root : undefined;
  } catch {
    return undefined;
  }
}
