import { type ChildProcess, fork } from "node:child_process";
import { LIMITS } from "../base/limits.ts";
import type { ParsedFile } from "./parse-file.ts";

export interface ParseJob {
  path: string;
  content: Uint8Array;
}

/** `isTransient` marks a failure that is not the file's fault. */
export type ParseOutcome = { parsed: ParsedFile } | { failure: string; isTransient?: boolean };

interface Pending {
  job: ParseJob;
  resolve(outcome: ParseOutcome): void;
  hasCrashed?: boolean;
}

const CHILD = new URL("./child.ts", import.meta.url);
const NODE_FLAGS = [
  `--import=${new URL("../../../bin/load-typescript.mjs", import.meta.url)}`,
  // Optimising the grammars' WebAssembly takes about a gigabyte.
  "--liftoff-only",
];

/**
 * Parses files in order in a child process, which starts on first need. A thread would not do: a native parser that
 * overflows its stack takes its whole process down.
 */
export class Parser {
  readonly #program: URL;
  readonly #timeoutMs: number;
  readonly #pending: Pending[] = [];
  #child: ChildProcess | undefined;
  #isReady = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(program = CHILD, timeoutMs = LIMITS.parseSeconds * 1000) {
    this.#program = program;
    this.#timeoutMs = timeoutMs;
  }

  parse(job: ParseJob): Promise<ParseOutcome> {
    return new Promise((resolve) => {
      this.#pending.push({ job, resolve });
      this.#send(job);
      if (this.#pending.length === 1) this.#watchFirst();
    });
  }

  /** Ends the child. The next `parse` starts another. */
  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  #send(job: ParseJob): void {
    this.#child ??= this.#start();
    // A failed write shows as the child's end.
    this.#child.send(job, () => {});
  }

  #start(): ChildProcess {
    const child = fork(this.#program, { execArgv: NODE_FLAGS, serialization: "advanced", stdio: "ignore" });
    this.#isReady = false;
    child.on("message", (message: ParseOutcome | "ready") => {
      if (child !== this.#child) return;
      if (message === "ready") this.#isReady = true;
      else this.#pending.shift()?.resolve(message);
      this.#watchFirst();
    });
    child.on("error", (error) => child === this.#child && this.#onEnd(error.message));
    child.on("close", (code, signal) => child === this.#child && this.#onEnd(signal ?? `exit code ${code}`));
    // While a file is pending, its timer keeps this process alive.
    child.unref();
    child.channel?.unref();
    return child;
  }

  #watchFirst(): void {
    clearTimeout(this.#timer);
    if (this.#pending.length === 0) return;
    const failure = `took more than ${this.#timeoutMs / 1000} s to parse`;
    this.#timer = setTimeout(() => this.#restart({ failure, isTransient: !this.#isReady }), this.#timeoutMs);
  }

  /** The child may have been killed from outside, so a file is blamed only for its second crash. */
  #onEnd(cause: string): void {
    const [first] = this.#pending;
    if (!first?.hasCrashed) {
      if (first) first.hasCrashed = true;
      this.#restart();
    } else if (this.#isReady) {
      this.#restart({ failure: `crashed the parser (${cause}); it is probably nested too deeply` });
    } else {
      this.#restart(
        { failure: `the parser process did not start (${cause})`, isTransient: true },
        this.#pending.length,
      );
    }
  }

  #restart(outcome?: ParseOutcome, count = 1): void {
    this.stop();
    if (outcome) for (const { resolve } of this.#pending.splice(0, count)) resolve(outcome);
    for (const { job } of this.#pending) this.#send(job);
    this.#watchFirst();
  }
}
