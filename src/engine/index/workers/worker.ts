import type { ChildProcess } from "node:child_process";
import { forkModule } from "../../../process/own-code.ts";
import type { Job, Outcome, Results } from "./jobs.ts";

interface Pending {
  job: Job;
  seconds: number;
  resolve(outcome: Outcome): void;
  hasFailedOnce?: boolean;
}

const CHILD = new URL("./child.ts", import.meta.url);
/** A worker lives for seconds, too short to earn back what V8 spends by default on collecting and optimising. */
const NODE_FLAGS = [
  "--max-semi-space-size=16",
  "--min-semi-space-size=16",
  "--initial-old-space-size=70",
  // V8 lets a heap grow to four times what is alive, and several workers run at once.
  "--heap-growing-percent=40",
  // The other cores are busy with other workers.
  "--no-parallel-scavenge",
  // The tree of one large file would otherwise have all later trees made in the old space.
  "--no-allocation-site-pretenuring",
  "--invocation-count-for-turbofan=15000",
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=150",
];
const TICK_MS = 1000;

/**
 * Runs jobs in order in a child process, which starts on first need. A thread would not do: a native parser that
 * overflows its stack takes its whole process down.
 */
export class Worker {
  readonly #program: URL;
  readonly #pending: Pending[] = [];
  #child: ChildProcess | undefined;
  #isReady = false;
  #clock: NodeJS.Timeout | undefined;
  /** How long the first job has taken. Counted in ticks, so that a machine which slept for an hour adds only one. */
  #ticks = 0;

  constructor(program = CHILD) {
    this.#program = program;
  }

  run<Each extends Job>(job: Each, seconds: number): Promise<Outcome<Results[Each["kind"]]>> {
    return new Promise((resolve) => {
      this.#pending.push({ job, seconds, resolve: resolve as Pending["resolve"] });
      this.#send(job);
      if (this.#pending.length === 1) this.#watchFirst();
    });
  }

  /** Starts the child ahead of its first job. */
  start(): ChildProcess {
    this.#child ??= this.#fork();
    return this.#child;
  }

  /** Ends the child, unless it has work. The next job starts another. */
  rest(): void {
    if (this.#pending.length === 0) this.stop();
  }

  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  #send(job: Job): void {
    // A failed write shows as the child's end.
    this.start().send(job, () => {});
  }

  #fork(): ChildProcess {
    const child = forkModule(this.#program, { nodeFlags: NODE_FLAGS, serialization: "advanced", stdio: "ignore" });
    this.#isReady = false;
    child.on("message", (message: Outcome | "ready") => {
      if (child !== this.#child) return;
      if (message === "ready") this.#isReady = true;
      else this.#pending.shift()?.resolve(message);
      this.#watchFirst();
    });
    const onEnd = (cause: string) => {
      if (child !== this.#child) return;
      if (this.#isReady) this.#fail(`crashed the parser (${cause}); it is probably nested too deeply`);
      else this.#fail(`the parser process did not start (${cause})`);
    };
    child.on("error", (error) => onEnd(error.message));
    child.on("close", (code, signal) => onEnd(signal ?? `exit code ${code}`));
    // While a job is pending, the clock keeps this process alive.
    child.unref();
    // Bun's channel has no `unref`, and follows its child.
    child.channel?.unref?.();
    return child;
  }

  #watchFirst(): void {
    clearInterval(this.#clock);
    this.#ticks = 0;
    const [first] = this.#pending;
    if (!first) return;
    this.#clock = setInterval(() => {
      if (++this.#ticks >= first.seconds) this.#fail(`took more than ${first.seconds} s to parse`);
    }, TICK_MS);
  }

  /** The child may have been killed or paused from outside, so a job is blamed only for its second failure. */
  #fail(failure: string): void {
    const [first] = this.#pending;
    if (first?.hasFailedOnce) {
      const blamed = this.#pending.splice(0, this.#isReady ? 1 : this.#pending.length);
      for (const { resolve } of blamed) resolve({ failure, isTransient: !this.#isReady });
    } else if (first) first.hasFailedOnce = true;
    this.stop();
    for (const { job } of this.#pending) this.#send(job);
    this.#watchFirst();
  }
}
