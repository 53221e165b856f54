import { tmpdir } from "node:os";
import { execa } from "execa";
import type { Progress, SessionReply, SessionRequest, ToolDocument } from "../../engine/model/protocol.ts";
import { type Program, runProgram, succeeded, TREE_OPTIONS } from "../../process/run.ts";
import type { Reply } from "../../runtime/backend.ts";
import { parseObject, stringAt } from "../../runtime/json.ts";

/** The engine reports progress while it works, so this much silence means that it hangs. */
const MAX_SILENCE_MS = 120_000;
const STDERR_TAIL_CHARS = 2000;
const CRASHED = "stopped unexpectedly";

interface Waiter {
  resolve(document: ToolDocument): void;
  reject(error: Error): void;
  onProgress(progress: Progress): void;
  progress?: Progress;
}

const cannotStart = (cause: string, stderr: string): string =>
  `The built-in engine cannot start (${cause}). Use read, grep and bash; the user may need to reinstall pi-tracedecay.\n${stderr}`.trim();

/** Starts the engine with nothing to do. Says why it failed, if it did. */
export async function tryStart(program: Program, signal: AbortSignal): Promise<string | undefined> {
  const run = await runProgram(program, ["session"], { cwd: tmpdir(), signal, timeoutMs: MAX_SILENCE_MS });
  if (succeeded(run) || run.ending === "aborted") return undefined;
  return cannotStart(run.cause ?? `exit status ${run.exitCode}`, run.stderr.slice(-STDERR_TAIL_CHARS));
}

export function replyOf({ content, isError, structuredContent: data, unmaskedDiff }: ToolDocument): Reply {
  const text = content.map((block) => block.text).join("\n");
  if (!isError) return { outcome: "answered", text, data, unmaskedDiff };
  // An unforeseen error may have struck in the middle of a write.
  return { outcome: stringAt(data, "problem.kind") === "execution_failed" ? "interrupted" : "failed", text, data };
}

/** One run of the engine's process. Once it has ended, the backend starts another. */
export class EngineClient {
  readonly #child;
  readonly #waiters = new Map<number, Waiter>();
  readonly #onProgress: (progress: Progress | undefined) => void;
  readonly #ended: Promise<void>;
  #nextId = 1;
  #stderr = "";
  #watchdog: NodeJS.Timeout | undefined;
  #endReason: string | undefined;
  #hasReplied = false;
  #startFailure: string | undefined;

  constructor(program: Program, onProgress: (progress: Progress | undefined) => void) {
    this.#onProgress = onProgress;
    const args = [...(program.args ?? []), "session"];
    this.#child = execa(program.file, args, { ...TREE_OPTIONS, cwd: tmpdir(), env: program.env, buffer: false });
    this.#child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      this.#stderr = (this.#stderr + chunk).slice(-STDERR_TAIL_CHARS);
    });
    // A write to a dead engine is reported through its exit.
    this.#child.stdin.on("error", () => {});
    this.#ended = this.#listen();
  }

  get hasEnded(): boolean {
    return this.#endReason !== undefined;
  }

  get hasCrashed(): boolean {
    return this.#endReason === CRASHED;
  }

  /** What the engine said, if it gave up before its first reply. */
  get startFailure(): string | undefined {
    return this.#startFailure;
  }

  /** An abort ends the wait at once, and tells the engine to drop the work. */
  request(
    request: Omit<SessionRequest, "id">,
    signal: AbortSignal,
    onProgress: Waiter["onProgress"],
  ): Promise<ToolDocument> {
    const id = this.#nextId++;
    const { promise, resolve, reject } = Promise.withResolvers<ToolDocument>();
    const abort = () => {
      this.#write({ cancel: id });
      reject(new Error("The call was aborted."));
    };
    signal.addEventListener("abort", abort);
    this.#waiters.set(id, { resolve, reject, onProgress });
    if (!this.#watchdog) this.#resetWatchdog();
    this.#write({ id, ...request });
    return promise.finally(() => signal.removeEventListener("abort", abort));
  }

  close(reason = "was stopped with the session"): Promise<void> {
    this.#endReason ??= reason;
    this.#child.kill();
    return this.#ended;
  }

  #write(message: object): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async #listen(): Promise<void> {
    try {
      for await (const line of this.#child) this.#receive(parseObject(line) as SessionReply | undefined);
    } catch {
      // The result below says how the process ended.
    }
    this.#endReason ??= CRASHED;
    const { signal, exitCode, code } = await this.#child;
    this.#child.kill("SIGKILL");
    const cause = signal ?? code ?? `exit status ${exitCode}`;
    if (this.hasCrashed && !this.#hasReplied && !signal) this.#startFailure = cannotStart(cause, this.#stderr);
    const message =
      this.#startFailure ??
      `The built-in engine ${this.#endReason} (${cause}). The next call starts it again.\n${this.#stderr}`;
    for (const { reject } of this.#waiters.values()) reject(new Error(message.trim()));
    this.#waiters.clear();
    this.#resetWatchdog();
    this.#onProgress(undefined);
  }

  #receive(reply: SessionReply | undefined): void {
    if (!reply) return;
    this.#hasReplied = true;
    const waiter = this.#waiters.get(reply.id);
    if ("document" in reply) {
      waiter?.resolve(reply.document);
      this.#waiters.delete(reply.id);
    } else if (waiter) {
      waiter.progress = reply.progress;
      waiter.onProgress(reply.progress);
    }
    this.#resetWatchdog();
    // Replies come in any order, so a quick answer does not mean that indexing is over.
    this.#onProgress([...this.#waiters.values()].find(({ progress }) => progress)?.progress);
  }

  #resetWatchdog(): void {
    clearTimeout(this.#watchdog);
    const giveUp = () => this.close(`timed out after ${MAX_SILENCE_MS / 1000} s of silence`);
    this.#watchdog = this.#waiters.size > 0 ? setTimeout(giveUp, MAX_SILENCE_MS) : undefined;
  }
}
