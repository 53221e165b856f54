import { outputOf, ownershipRefusal, runGit } from "./git.ts";

/** What `git ls-files` lists with `args`, or nothing if git is missing or `root` is no worktree. `onRefusal` hears if git distrusts it. */
export async function listGitFiles(
  root: string,
  args: string[],
  signal: AbortSignal,
  onRefusal: (message: string) => void,
): Promise<string[] | undefined> {
  const run = await runGit(root, ["ls-files", "-z", ...args], { signal });
  const refusal = ownershipRefusal(run?.stderr ?? "");
  if (refusal) onRefusal(`${root}: ${refusal}`);
  return outputOf(run)?.split("\0").filter(Boolean);
}
