import { findProgram } from "../process/find.ts";
import { runProgram, succeeded } from "../process/run.ts";
import { ownershipRefusal } from "./git-refusal.ts";

const TIMEOUT_MS = 60_000;

/** What `git ls-files` lists with `args`, or nothing if git is missing or `root` is no worktree. `onRefusal` hears if git distrusts it. */
export async function listGitFiles(
  root: string,
  args: string[],
  signal: AbortSignal,
  onRefusal: (message: string) => void,
): Promise<string[] | undefined> {
  const file = findProgram("git");
  if (!file) return undefined;
  // A repository's configuration may name a monitor program, which git would start.
  const git = { file, args: ["-c", "core.fsmonitor=false", "-C", root] };
  const result = await runProgram(git, ["ls-files", "-z", ...args], { timeoutMs: TIMEOUT_MS, signal });
  const refusal = ownershipRefusal(result.stderr);
  if (refusal) onRefusal(`${root}: ${refusal}`);
  return succeeded(result) ? result.stdout.split("\0").filter(Boolean) : undefined;
}
