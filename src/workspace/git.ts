/** The one way to run git. Only plumbing may go through it: `git diff` and `git status` run a repository's filters. */

import { findProgram } from "../process/find.ts";
import { readOutput } from "../process/read-output.ts";
import type { Program, RunOptions, RunResult } from "../process/run.ts";
import { loadInTurn } from "./load-in-turn.ts";

const TIMEOUT_MS = 60_000;
/** A repository's configuration may name programs: a monitor, a pager, a transport for missing objects. */
const SAFE_ARGUMENTS = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "--no-pager"];
/** Git must not fetch, refresh its index, or look at another repository than the folder's, as it would inside a hook. */
const SAFE_ENVIRONMENT = {
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  LC_ALL: "C",
};

function gitIn(directory: string): Program | undefined {
  const file = findProgram("git");
  return file ? { file, args: [...SAFE_ARGUMENTS, "-C", directory], env: SAFE_ENVIRONMENT } : undefined;
}

/** Nothing if git is not installed. */
export async function runGit(
  directory: string,
  args: string[],
  options: Partial<Omit<RunOptions, "cwd" | "env">> = {},
): Promise<RunResult | undefined> {
  const git = gitIn(directory);
  if (!git) return undefined;
  const { runProgram } = await loadInTurn(() => import("../process/run.ts"));
  return runProgram(git, args, { timeoutMs: TIMEOUT_MS, ...options });
}

/** The same for the engine's scan, which cannot wait for `runProgram` to load. `stdout` is set if git succeeded. */
export function readGit(directory: string, args: string[]): { stdout?: string; stderr: string } {
  const git = gitIn(directory);
  return git ? readOutput(git, args) : { stderr: "git is not on PATH" };
}

export const outputOf = (run: RunResult | undefined): string | undefined =>
  run?.ending === "exited" && run.exitCode === 0 ? run.stdout : undefined;

/** Git refuses a repository that another user owns. Says so in plain words if `stderr` shows that, else nothing. */
export function ownershipRefusal(stderr: string): string | undefined {
  if (!/detected dubious ownership|unsafe repository \(|--add safe\.directory/.test(stderr)) return undefined;
  return (
    "Git refuses this repository because another user owns it. Only the user should decide to trust it, by adding " +
    "it to git's safe.directory setting."
  );
}
