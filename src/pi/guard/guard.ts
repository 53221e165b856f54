/** Asks the engine what the model's work broke, and keeps count of what the model and the user have been told. */
import { setTimeout as sleep } from "node:timers/promises";
import type { BuiltinBackend } from "../../backends/builtin/backend.ts";
import type { GuardEvent, GuardReport } from "../../engine/model/protocol.ts";
import { findCheckout } from "../../workspace/checkout.ts";
import { isDirectory, projectRootOf } from "../../workspace/project-root.ts";
import type { Host } from "../host.ts";
import type { MessageWork } from "./message-work.ts";

const WAIT_MS = 1000;
const MAX_FAILURES = 3;

export interface GuardChoice {
  isOn: boolean;
  reason: string;
}

export class Guard {
  readonly #host: Host;
  readonly #engine: BuiltinBackend;
  readonly #choice: () => GuardChoice;
  #step = 0;
  /** The last step whose breaks the model was told, and the user. */
  #heard = 0;
  #noticed = 0;
  #report: GuardReport | undefined;
  /** The request for a report that was made last, until it is answered. Any report from before it is out of date. */
  #asking: Promise<void> | undefined;
  #failures: string[] = [];

  constructor(host: Host, engine: BuiltinBackend, choice: () => GuardChoice) {
    this.#host = host;
    this.#engine = engine;
    this.#choice = choice;
  }

  get state(): GuardChoice {
    const { cwd } = this.#host;
    const choice = this.#choice();
    if (!choice.isOn) return choice;
    if (!isDirectory(cwd) || findCheckout(cwd)?.root !== projectRootOf(cwd))
      return { isOn: false, reason: "this is no git worktree" };
    const failure = this.#failures.at(-1);
    if (this.#failures.length >= MAX_FAILURES) return { isOn: false, reason: `until /reload. ${failure}` };
    return failure ? { isOn: true, reason: `${choice.reason}, but its last look failed. ${failure}` } : choice;
  }

  get openBreaks(): number {
    return this.#report?.open ?? 0;
  }

  /** Takes in what the user has changed. It waits only if the model has yet to hear of a break. */
  async catchUp(): Promise<void> {
    const hasNews = !this.#asking && this.#report?.note !== undefined;
    const asked = this.#ask({ until: Date.now() + WAIT_MS });
    if (hasNews) await this.#waitFor(asked);
  }

  /** Records the files before a call that may write any of them. */
  async beforeWork(signal?: AbortSignal): Promise<void> {
    await this.#waitFor(this.#send({ until: Date.now() + WAIT_MS }), signal);
  }

  async afterWork({ files, isUnbounded, isShared }: MessageWork, signal?: AbortSignal): Promise<void> {
    await this.#waitFor(
      this.#ask({ work: { step: ++this.#step, files, isUnbounded: isUnbounded && !isShared } }),
      signal,
    );
  }

  /** What the model has not been told, which from then on it has. */
  takeNote(): string | undefined {
    const note = this.#asking ? undefined : this.#report?.note;
    if (!note || !this.#report) return undefined;
    this.#heard = this.#step;
    this.#report = { ...this.#report, note: undefined };
    return note;
  }

  /** One notice for what a run leaves broken, also if the answer comes after its end. */
  tellUser(): void {
    const host = this.#host;
    if (host.signal.aborted || this.#asking || !host.ctx.isIdle()) return;
    const { notice, newest = 0 } = this.#report ?? {};
    if (notice && newest > this.#noticed) host.notify(notice, "warning");
    this.#noticed = Math.max(this.#noticed, newest);
  }

  #ask(event: GuardEvent): Promise<void> {
    const asked = this.#send({ ...event, heard: this.#heard }).then((report) => {
      if (this.#asking !== asked) return;
      this.#asking = undefined;
      this.#report = report;
      this.#host.statusChanged();
      this.tellUser();
    });
    this.#asking = asked;
    this.#host.background(() => asked);
    return asked;
  }

  async #send(event: Parameters<BuiltinBackend["guard"]>[0]): Promise<GuardReport | undefined> {
    const { outcome, text, data } = await this.#engine.guard(event).catch((error: Error) => ({
      outcome: "failed",
      text: error.message,
      data: undefined,
    }));
    if (outcome !== "answered") this.#failures.push(text.split("\n", 1).join(""));
    else if (event.work) this.#failures = [];
    // The footer already tells of an engine that cannot start.
    if (this.#failures.length === MAX_FAILURES && this.#engine.status.state !== "unavailable")
      this.#host.notifyOnce(`The guard is off ${this.state.reason}`);
    return outcome === "answered" ? (data as GuardReport) : undefined;
  }

  async #waitFor(answer: Promise<unknown>, signal?: AbortSignal): Promise<void> {
    await Promise.race([answer, sleep(WAIT_MS, undefined, { ref: false, signal })]).catch(() => {});
  }
}
