import type { Readable } from "node:stream";
import { execa, type Result } from "execa";

export interface Program {
  /** An absolute path, as `findProgram` gives. */
  file: string;
  /** Arguments that come before those of each run, such as the script for `node`. */
  args?: string[];
  /** Variables that it needs in every run. */
  env?: Record<string, string | undefined>;
}

export interface RunOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string | undefined>;
  input?: string;
  timeoutMs: number;
  signal?: AbortSignal;
  maxOutputBytes?: number;
  /** `latin1` keeps each byte of the output as one character. */
  encoding?: "latin1";
  /** The polite signal, for a program that cleans up after Ctrl-C and not after SIGTERM. */
  stopSignal?: "SIGINT";
}

export type Ending = "exited" | "unstartable" | "timeout" | "aborted" | "overflow" | "signalled";

export interface RunResult {
  ending: Ending;
  exitCode?: number;
  stdout: string;
  stderr: string;
  /** The system's error code or the signal's name, when the program did not exit by itself. */
  cause?: string;
}

export const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;
const KILL_GRACE_MS = 1500;
const DRAIN_MS = 300;

/** The options that tie a child and all its descendants to this process. */
export const TREE_OPTIONS = { killDescendants: true, forceKillAfterDelay: KILL_GRACE_MS, reject: false } as const;

/** Runs a program to its end, with no shell. Never throws: `ending` says how it went. */
export async function runProgram(program: Program, args: string[], options: RunOptions): Promise<RunResult> {
  if (options.signal?.aborted) return { ending: "aborted", stdout: "", stderr: "" };
  const child = execa(program.file, [...(program.args ?? []), ...args], {
    ...TREE_OPTIONS,
    cwd: options.cwd,
    env: { ...program.env, ...options.env },
    input: options.input ?? "",
    timeout: options.timeoutMs,
    cancelSignal: options.signal,
    killSignal: options.stopSignal ?? "SIGTERM",
    maxBuffer: options.maxOutputBytes ?? MAX_OUTPUT_BYTES,
    encoding: options.encoding ?? "utf8",
    stripFinalNewline: false,
  });
  // A descendant that outlives the program keeps its output open, and the answer must not wait for that.
  let drain: NodeJS.Timeout | undefined;
  child.nodeChildProcess.once("exit", () => {
    // The immediate runs after pending input is read, even if this process was too busy to read it in time.
    drain = setTimeout(() => setImmediate(closeOutput, child), DRAIN_MS);
  });
  const result = await child;
  clearTimeout(drain);
  const ending = endingOf(result);
  // execa stops escalating once the direct child is gone, which would spare a descendant that ignores SIGTERM.
  if (ending !== "exited") child.kill("SIGKILL");
  const { exitCode, stdout = "", stderr = "" } = result;
  return { ending, exitCode, stdout, stderr, cause: result.signal ?? result.code };
}

function closeOutput({ stdout, stderr }: { stdout: Readable; stderr: Readable }): void {
  for (const stream of [stdout, stderr]) stream.destroy();
}

function endingOf(result: Pick<Result, "timedOut" | "isCanceled" | "isMaxBuffer" | "signal" | "exitCode">): Ending {
  if (result.timedOut) return "timeout";
  if (result.isCanceled) return "aborted";
  if (result.isMaxBuffer) return "overflow";
  if (result.signal) return "signalled";
  return result.exitCode === undefined ? "unstartable" : "exited";
}

export const succeeded = (result: RunResult): boolean => result.ending === "exited" && result.exitCode === 0;
