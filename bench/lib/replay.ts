/** A repository's last commits in a clone of its own, and the guard at work on them. */
import { resolve } from "node:path";
import type { GuardReport } from "../../src/engine/model/protocol.ts";
import { packagePath } from "../../src/workspace/package.ts";
import { cleanEnv, run, scratch } from "./corpus.ts";
import { product } from "./engines.ts";
import { openSession } from "./session.ts";

/** Commits that only bump a dependency or a translation would pass for nothing. */
const SOURCES = "ts tsx js jsx vue py go rs java kt scala cs c cc cpp h rb php swift dart lua ex".split(" ");

/** Reads `[COUNT] [REPOSITORY...]`. The default repository is this package. */
export function replayArguments(args: string[], usualCount: number) {
  const hasCount = /^\d+$/.test(args[0] ?? "");
  const repositories = args.slice(hasCount ? 1 : 0).map((path) => resolve(path));
  return {
    count: hasCount ? Number(args[0]) : usualCount,
    repositories: repositories.length > 0 ? repositories : [packagePath(".")],
  };
}

export type Replay = ReturnType<typeof openReplay>;

/** `commits` are those of the main line that change source files, oldest first. Close `session` at the end. */
export function openReplay(repository: string, count: number) {
  const root = scratch("corpus");
  const git = (...args: string[]) => run("git", args, { cwd: root, env: cleanEnv() }).trim();
  git("clone", "--quiet", "--shared", repository, ".");
  const listing = ["rev-list", "--reverse", "--first-parent", "--min-parents=1", `--max-count=${count}`, "HEAD", "--"];
  const commits = git(...listing, ...SOURCES.map((ending) => `*.${ending}`)).split("\n");
  const session = openSession(product(), root);
  let step = 0;
  return {
    root,
    git,
    commits,
    session,
    checkOut: (commit: string) => git("checkout", "--quiet", "--force", "--detach", commit),
    /** Gives the files their contents in `commit`, as an agent's edits would: HEAD stays. */
    writeFilesOf: (commit: string) => git("read-tree", "--reset", "-u", commit),
    /** What the guard says of a message that does `work`. */
    async guarding(work: () => unknown): Promise<GuardReport> {
      await session.guard({});
      work();
      step++;
      return session.guard({ work: { step, files: [], isUnbounded: true }, heard: step - 1 });
    },
  };
}
