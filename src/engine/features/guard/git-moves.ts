/**
 * Whether git itself changed files between two moments: a switch, a merge, a pull, a rebase, a reset or a stash. What
 * those bring in is somebody's earlier work. A commit or a new branch changes no file. No process is started.
 */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../../../workspace/checkout.ts";

/** Git writes one of these when it changes files and HEAD stays. A reftable hides what moved, so any write counts. */
const TRACES = ["ORIG_HEAD", "MERGE_HEAD", "AUTO_MERGE", "MERGE_MSG", "SQUASH_MSG", "REBASE_HEAD", "reftable"];
/** `<old id> <new id> <who and when>\t<what was done>` */
const CHANGES_NO_FILE = /^[^\t]*\tcommit( \((amend|initial|merge)\))?:|^(\w+) \3 [^\t]*\t(checkout|Branch):/;

export interface GitMarks {
  gitDir: string;
  /** When each trace was last written, by path. */
  traces: Map<string, number>;
  /** When HEAD and its log were last written. */
  headTimes: number[];
  logBytes: number;
}

const statsOf = (file: string) => statSync(file, { throwIfNoEntry: false });

export function marksOf({ gitDir, commonDir }: Checkout): GitMarks {
  const files = [...TRACES.map((name) => join(gitDir, name)), join(commonDir, "logs/refs/stash")];
  const log = statsOf(join(gitDir, "logs/HEAD"));
  return {
    gitDir,
    traces: new Map(files.map((file) => [file, statsOf(file)?.mtimeMs ?? 0])),
    headTimes: [statsOf(join(gitDir, "HEAD"))?.mtimeMs ?? 0, log?.mtimeMs ?? 0],
    logBytes: log?.size ?? 0,
  };
}

export const hasMarkAfter = ({ traces, headTimes }: GitMarks, time: number): boolean =>
  [...traces.values(), ...headTimes].some((written) => written > time);

export function hasGitMoved(earlier: GitMarks | undefined, now: GitMarks): boolean {
  if (earlier?.gitDir !== now.gitDir) return true;
  // A trace that is gone says nothing: a commit removes most of them.
  if (now.traces.entries().some(([file, time]) => time > 0 && time !== earlier.traces.get(file))) return true;
  if (now.logBytes <= earlier.logBytes) return now.headTimes[0] !== earlier.headTimes[0];
  const added = readFileSync(join(now.gitDir, "logs/HEAD")).subarray(earlier.logBytes, now.logBytes).toString();
  return added.split("\n").some((entry) => entry && !CHANGES_NO_FILE.test(entry));
}
