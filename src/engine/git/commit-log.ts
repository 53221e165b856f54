import { outputOf, runGit } from "../../workspace/git.ts";
import { StampCache } from "../base/stamp-cache.ts";
import { headStampOf } from "./head-stamp.ts";

const TIMEOUT_MS = 1500;
/** A commit of more files is a sweep, and says little about each. */
const PAST = { commits: 2000, files: 40 };
const RECENT = { commits: 1000, files: 12 };
const LOG =
  "log --no-show-signature --no-ext-diff --no-textconv --no-renames --no-merges --no-color --no-follow --relative --name-only -z --format=%x01%s";

export interface Commit {
  subject: string;
  /** From the project's root. */
  paths: string[];
}

const logs = new StampCache<Promise<Record<"past" | "recent", Commit[]>>>(4);

/** The latest commits that changed few files, newest first. There are none where git is missing or refuses. */
export const recentCommits = async (root: string): Promise<readonly Commit[]> => (await logOf(root))?.recent ?? [];

/** The same with older and wider commits, whose subjects still describe their files. */
export const pastCommits = async (root: string): Promise<readonly Commit[]> => (await logOf(root))?.past ?? [];

function logOf(root: string) {
  const stamp = headStampOf(root);
  return stamp === undefined ? undefined : logs.get(root, stamp, () => readLog(root));
}

async function readLog(root: string) {
  const run = await runGit(root, [...LOG.split(" "), `--max-count=${PAST.commits}`], { timeoutMs: TIMEOUT_MS });
  // A slow git, or one that met the end of a partial clone, has still given the newest commits. The last may be cut.
  const whole = outputOf(run);
  const all = whole === undefined ? parseLog(run?.stdout ?? "").slice(0, -1) : parseLog(whole);
  const within = ({ commits, files }: typeof PAST) =>
    all.slice(0, commits).filter(({ paths }) => paths.length > 0 && paths.length <= files);
  return { past: within(PAST), recent: within(RECENT) };
}

function parseLog(output: string): Commit[] {
  return output
    .split("\x01")
    .slice(1)
    .map((entry) => {
      const [subject = "", ...paths] = entry.split(/\0\n?/);
      return { subject, paths: paths.filter(Boolean) };
    });
}
