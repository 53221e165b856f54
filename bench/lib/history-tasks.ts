/** Real tasks from a repository's history: a commit's subject is the question, and the files that it changed are the answer. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "../../src/engine/languages/registry.ts";
import { isTestPath } from "../../src/engine/languages/test-code.ts";
import { cleanEnv, run, scratch } from "./corpus.ts";

const MAX_COMMITS = 300;
const MAX_CHANGED = 3;
const MIN_WORDS = 4;
/** Subjects that do not describe a change to the code. */
const NO_TASK = /^(merge|revert|release|bump|prepare|version|v?\d+\.\d+)\b/i;

export interface Task {
  question: string;
  /** Any one is a hit. */
  gold: string[];
}

const isSource = (path: string): boolean => (languageOf(path)?.tier ?? "data") !== "data" && !isTestPath(path);

/**
 * A clone of `repository` as it was before its latest commits, at most half of all, and the tasks that those commits
 * make. Neither the code nor the history in the clone holds any of the answers.
 */
export function tasksFromHistory(repository: string): { directory: string; tasks: Task[] } {
  const directory = scratch("history");
  const git = (...args: string[]) => run("git", args, { cwd: directory, env: cleanEnv() });
  git("clone", "--quiet", "--shared", "--no-checkout", "--", repository, ".");
  const line = git("rev-list", "--first-parent", "HEAD").trim().split("\n");
  const base = line[Math.min(MAX_COMMITS, line.length >> 1)] as string;
  const log = git("log", "--no-merges", "--no-renames", "--name-only", "-z", "--format=%x01%s", `${base}..HEAD`);
  git("checkout", "--quiet", "--force", "--detach", base);

  const tasks = log.split("\x01").flatMap((entry) => {
    const [subject = "", ...paths] = entry.split(/\0\n?/);
    const question = subject.replace(/\(?#\d+\)?/g, "").trim();
    const changed = paths.filter(isSource);
    const gold = changed.filter((path) => existsSync(join(directory, path)));
    const isTask = question.split(/\s+/).length >= MIN_WORDS && !NO_TASK.test(question);
    return isTask && gold.length > 0 && changed.length <= MAX_CHANGED ? [{ question, gold }] : [];
  });
  return { directory, tasks };
}
