/** Real tasks from a repository's history: a commit's subject is the question, and the files that it changed are the answer. */
import { languageOf } from "../../src/engine/languages/registry.ts";
import { isTestPath } from "../../src/engine/languages/test-code.ts";
import { cleanEnv, run, scratch } from "./corpus.ts";

const MAX_COMMITS = 1000;
const MAX_TASKS = 60;
const MAX_CHANGED = 3;
const MIN_WORDS = 4;
/** Subjects that do not describe a change to the code. */
const NO_TASK = /^(merge|revert|release|bump|prepare|version|v?\d+\.\d+)\b/i;

export interface Task {
  question: string;
  /** Any one is a hit. */
  gold: string[];
  /** Puts the clone as it was before the commit, so that neither its code nor its history holds the answer. */
  checkOut(): void;
}

const isSource = (path: string): boolean => (languageOf(path)?.tier ?? "data") !== "data" && !isTestPath(path);

/** A clone of `repository`, and its latest commits that modified a few source files and added none, oldest first. */
export function tasksFromHistory(repository: string): { directory: string; tasks: Task[] } {
  const directory = scratch("history");
  const git = (...args: string[]) => run("git", args, { cwd: directory, env: cleanEnv() });
  git("clone", "--quiet", "--shared", "--no-checkout", "--", repository, ".");
  const log = git(
    "log",
    "--no-merges",
    "--no-renames",
    "--name-status",
    "-z",
    "--format=%x01%P%x00%s",
    `-${MAX_COMMITS}`,
  );

  const tasks = log.split("\x01").flatMap((entry) => {
    const [parent = "", question = "", ...cells] = entry.split(/\0\n?/);
    const changes = cells.flatMap((path, at) =>
      at % 2 === 1 && isSource(path) ? { path, status: cells[at - 1] } : [],
    );
    const isSmall =
      changes.length > 0 && changes.length <= MAX_CHANGED && changes.every(({ status }) => status === "M");
    if (!isSmall || question.split(/\s+/).length < MIN_WORDS || NO_TASK.test(question)) return [];
    const checkOut = () => void git("checkout", "--quiet", "--force", "--detach", parent);
    return { question, gold: changes.map(({ path }) => path), checkOut };
  });
  return { directory, tasks: tasks.slice(0, MAX_TASKS).reverse() };
}
