import { rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { writeLauncher } from "./launcher.ts";
import { git, readJsonLines, scratch, writeFiles } from "./project.ts";

export const pathWith = (...folders) => ({ PATH: [...folders, process.env.PATH].join(delimiter) });

/** Puts the stand-in for `codegraph` or `cgc` on a PATH. Flags, such as "hold init", steer it while it runs. */
export function companionStandin(name) {
  const folder = writeFiles(scratch("a program"), { calls: "" });
  const file = writeLauncher(join(folder, name), `${name}-standin.mjs`);
  return {
    file,
    env: pathWith(folder),
    set: (flag, value = {}) => writeFiles(folder, { [flag]: JSON.stringify(value) }),
    clear: (flag) => rmSync(join(folder, flag)),
    calls: (verb?) => readJsonLines(join(folder, "calls")).filter((call) => !verb || call.verb === verb),
  };
}

/** A new linked worktree of `primary`, and the place of its CodeGraph lock. */
export function linkedWorktree(primary, name = "工作 tree") {
  const root = join(scratch("linked"), name);
  git(primary, "worktree", "add", "-q", "--detach", root);
  const gitDir = git(root, "rev-parse", "--absolute-git-dir").trim();
  return { root, lock: join(gitDir, "pi-codegraph-init.lock") };
}

export const badgeBecomes = (pi, key, text, timeoutMs?) =>
  pi.waitFor(() => pi.status[key] === text, `the badge ${text}`, timeoutMs);
