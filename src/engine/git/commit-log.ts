import { statSync } from "node:fs";
import { join } from "node:path";
import { findCheckout } from "../../workspace/checkout.ts";
import { outputOf, runGit } from "../../workspace/git.ts";
import { StampCache } from "../base/stamp-cache.ts";

const MAX_COMMITS = 1000;
const TIMEOUT_MS = 3000;
/** A commit of more files is a sweep, and says little about each. */
const MAX_FILES = 12;
const LOG =
  "log --no-show-signature --no-ext-diff --no-textconv --no-renames --no-merges --no-color --no-follow --relative --name-only -z --format=%x01%s";

export interface Commit {
  subject: string;
  /** From the project's root. */
  paths: string[];
}

const logs = new StampCache<Promise<Commit[]>>(4);

/** The latest commits that changed few files, newest first. There are none where git is missing, refuses or is slow. */
export async function recentCommits(root: string): Promise<readonly Commit[]> {
  const stamp = headStampOf(root);
  return stamp === undefined ? [] : logs.get(root, stamp, () => readLog(root));
}

/** Changes whenever HEAD moves, and costs no process. */
export function headStampOf(root: string): string | undefined {
  const checkout = findCheckout(root);
  const timeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  return checkout && ["HEAD", "logs/HEAD", "reftable"].map((name) => timeOf(join(checkout.gitDir, name))).join();
}

async function readLog(root: string): Promise<Commit[]> {
  const run = await runGit(root, [...LOG.split(" "), `--max-count=${MAX_COMMITS}`], { timeoutMs: TIMEOUT_MS });
  return parseLog(outputOf(run) ?? "").filter(({ paths }) => paths.length > 0 && paths.length <= MAX_FILES);
}

function parseLog(output: string): Commit[] {
  return output.split("\x01").map((entry) => {
    const [subject = "", ...paths] = entry.split(/\0\n?/);
    return { subject, paths: paths.filter(Boolean) };
  });
}
