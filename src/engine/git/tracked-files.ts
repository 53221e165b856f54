import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Checkout } from "../../workspace/checkout.ts";
import { readGit } from "../../workspace/git.ts";

/** What git tracks in one repository. Paths are relative to the project's root, and a folder's ends in `/`. */
export interface GitView {
  /** Files, and the folders that lead to them. */
  tracked: Set<string>;
  /** Files that a sparse checkout may leave out. */
  sparse: string[];
  submodules: string[];
  /** Why git could not say. */
  problem?: string;
}

const SUBMODULE_MODE = "160000";
const SKIPPED_BY_SPARSE_CHECKOUT = "S";

/** `base` is the repository's folder in the project: empty, or ending in `/`. */
export function readGitView({ root }: Checkout, base: string): GitView {
  const view: GitView = { tracked: new Set(), sparse: [], submodules: [] };
  const { stdout, stderr } = readGit(root, ["ls-files", "-z", "-t", "--stage"]);
  if (stdout === undefined) {
    const isDistrusted = stderr.includes("safe.directory");
    view.problem = isDistrusted ? "git distrusts the folder's owner (safe.directory)" : stderr.split("\n", 1)[0];
    return view;
  }
  // A line is `H 100644 <object> 0\tsrc/a.ts`.
  for (const line of stdout.split("\0").slice(0, -1)) {
    const isSubmodule = line.startsWith(SUBMODULE_MODE, 2);
    const path = base + line.slice(line.indexOf("\t") + 1) + (isSubmodule ? "/" : "");
    if (isSubmodule) view.submodules.push(path);
    else if (line.startsWith(SKIPPED_BY_SPARSE_CHECKOUT)) view.sparse.push(path);
    for (
      let part = path;
      part && !view.tracked.has(part);
      part = part.slice(0, part.lastIndexOf("/", part.length - 2) + 1)
    ) {
      view.tracked.add(part);
      if (part.length === 1) break;
    }
  }
  return view;
}

const configHome = () => process.env.XDG_CONFIG_HOME || join(homedir(), ".config");

/** The user's own ignore file, which holds in every project. */
export function globalIgnoreFile(root: string): string {
  const chosen = readGit(root, ["config", "--path", "--get", "core.excludesFile"]).stdout?.trim();
  return chosen ? resolve(root, chosen) : join(configHome(), "git", "ignore");
}

/** The files that may name another `globalIgnoreFile`. */
export const userConfigFiles = (): string[] =>
  process.env.GIT_CONFIG_GLOBAL
    ? [process.env.GIT_CONFIG_GLOBAL]
    : [join(homedir(), ".gitconfig"), join(configHome(), "git", "config")];
