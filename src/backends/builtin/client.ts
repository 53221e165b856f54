import { tmpdir } from "node:os";
import { execa } from "execa";
import type { Progress, SessionReply, SessionRequest, ToolDocument } from "../../engine/model/protocol.ts";
import { type Program, TREE_OPTIONS } from "../../process/run.ts";
import { parseObject } from "../../runtime/json.ts";

/** The engine reports progress while it works, so this much silence means that it hangs. */
const MAX_SILENCE_MS = 120_000;
const STDERR_TAIL_CHARS = 2000;
const CRASHED = "stopped unexpectedly";

interface Waiter {
  resolve(document: ToolDocument): void;
  reject(error: Error): void;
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

  constructor(program: Program, onProgress: (progress: Progress | undefined) => void) {
    this.#onProgress = onProgress;
    const args = [...(program.args ?? []), "session"];
    this.#child = execa(program.file, args, { ...TREE_OPTIONS, cwd: tmpdir(), buffer: false });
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

  /** An abort ends the wait only: the engine finishes its work, which the next call will use. */
  request(request: Omit<SessionRequest, "id">, signal: AbortSignal): Promise<ToolDocument> {
    const id = this.#nextId++;
    const { promise, resolve, reject } = Promise.withResolvers<ToolDocument>();
    const abort = () => reject(new Error("The call was aborted."));
    signal.addEventListener("abort", abort);
    this.#waiters.set(id, { resolve, reject });
    if (!this.#watchdog) this.#resetWatchdog();
    this.#child.stdin.write(`${JSON.stringify({ id, ...request })}\n`);
    return promise.finally(() => signal.removeEventListener("abort", abort));
  }

  close(reason = "was stopped with the session"): Promise<void> {
    this.#endReason ??= reason;
    this.#child.kill();
    return this.#ended;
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
    const message = `The built-in engine ${this.#endReason} (${cause}). The next call starts it again.\n${this.#stderr}`;
    for (const { reject } of this.#waiters.values()) reject(new Error(message.trim()));
    this.#waiters.clear();
    this.#resetWatchdog();
    this.#onProgress(undefined);
  }

  #receive(reply: SessionReply | undefined): void {
    if (!reply) return;
    if ("document" in reply) {
      this.#waiters.get(reply.id)?.resolve(reply.document);
      this.#waiters.delete(reply.id);
    }
    this.#resetWatchdog();
    this.#onProgress("progress" in reply ? reply.progress : undefined);
  }

  #resetWatchdog(): void {
    clearTimeout(this.#watchdog);
    const giveUp = () => this.close(`timed out after ${MAX_SILENCE_MS / 1000} s of silence`);
    this.#watchdog = this.#waiters.size > 0 ? setTimeout(giveUp, MAX_SILENCE_MS) : undefined;
  }
}
