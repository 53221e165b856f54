import { statSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { findProgram } from "../../process/find.ts";
import { findCheckout } from "../../workspace/checkout.ts";

const MAX_COMMITS = 1000;
const TIMEOUT_MS = 3000;
/** A commit of more files is a sweep, and says little about each. */
const MAX_FILES = 12;
/** A repository's configuration may name programs: a monitor, a signature checker, a transport for missing objects. */
const SAFE_GIT = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "--no-pager"];
const LOG =
  "log --no-show-signature --no-ext-diff --no-textconv --no-renames --no-merges --no-color --no-follow --relative --name-only -z --format=%x01%s";

export interface Commit {
  subject: string;
  /** From the project's root. */
  paths: string[];
}

const logs = new LRUCache<string, { stamp: string; commits: Commit[] }>({ max: 4 });

/** The latest commits that changed few files, newest first. There are none where git is missing, refuses or is slow. */
export async function recentCommits(root: string): Promise<readonly Commit[]> {
  const stamp = stampOf(root);
  if (stamp === undefined) return [];
  const known = logs.get(root);
  if (known?.stamp === stamp) return known.commits;
  const commits = await readLog(root);
  logs.set(root, { stamp, commits });
  return commits;
}

/** Changes whenever HEAD moves, and costs no process. */
function stampOf(root: string): string | undefined {
  const checkout = findCheckout(root);
  const timeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  return checkout && ["HEAD", "logs/HEAD", "reftable"].map((name) => timeOf(join(checkout.gitDir, name))).join();
}

async function readLog(root: string): Promise<Commit[]> {
  const file = findProgram("git");
  if (!file) return [];
  const { runProgram, succeeded } = await import("../../process/run.ts");
  const git = { file, args: [...SAFE_GIT, "-C", root] };
  const result = await runProgram(git, [...LOG.split(" "), `--max-count=${MAX_COMMITS}`], {
    timeoutMs: TIMEOUT_MS,
    env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" },
  });
  return succeeded(result)
    ? parseLog(result.stdout).filter(({ paths }) => paths.length > 0 && paths.length <= MAX_FILES)
    : [];
}

function parseLog(output: string): Commit[] {
  return output.split("\x01").map((entry) => {
    const [subject = "", ...paths] = entry.split(/\0\n?/);
    return { subject, paths: paths.filter(Boolean) };
  });
}
