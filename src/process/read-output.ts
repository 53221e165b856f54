import { spawnSync } from "node:child_process";
import type { Program } from "./run.ts";

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 2 ** 28;

/**
 * Waits for a quick program that starts no other, with no shell. Only for the engine's scan: that precedes every first
 * answer, and loading the library behind `runProgram` would take longer than the program does.
 */
export function readOutput({ file, args = [], env }: Program, more: string[]): { stdout?: string; stderr: string } {
  const { status, stdout, stderr, error } = spawnSync(file, [...args, ...more], {
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  return { stdout: status === 0 ? stdout : undefined, stderr: error?.message ?? stderr };
}
