import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

export interface Checkout {
  root: string;
  /** This worktree's own git metadata. */
  gitDir: string;
  /** The metadata that all worktrees of the repository share. */
  commonDir: string;
  /** Set for a linked worktree, unless its repository is bare. */
  primaryRoot?: string;
}

/** The git worktree around an existing directory, with links resolved. Read from files, so that no process starts. */
export function findCheckout(directory: string): Checkout | undefined {
  for (let root = realpathSync.native(directory); ; root = dirname(root)) {
    const gitDir = gitDirOf(root);
    if (gitDir) {
      const commonDir = followPointer(gitDir, join(gitDir, "commondir")) ?? gitDir;
      const hasPrimary = commonDir !== gitDir && basename(commonDir) === ".git" && !isBareRepository(commonDir);
      return { root, gitDir, commonDir, primaryRoot: hasPrimary ? dirname(commonDir) : undefined };
    }
    if (root === dirname(root)) return undefined;
  }
}

/** Whether `directory` is the metadata of a repository that has no checkout of its own. */
export function isBareRepository(directory: string): boolean {
  const saysBare = (file: string) =>
    statSync(file, { throwIfNoEntry: false })?.isFile() && /^\s*bare\s*=\s*true\b/im.test(readFileSync(file, "utf8"));
  return (
    existsSync(join(directory, "HEAD")) && ["config", "config.worktree"].some((name) => saysBare(join(directory, name)))
  );
}

function gitDirOf(root: string): string | undefined {
  const dotGit = join(root, ".git");
  return statSync(dotGit, { throwIfNoEntry: false })?.isDirectory() ? dotGit : followPointer(root, dotGit);
}

function followPointer(base: string, pointerFile: string): string | undefined {
  if (!existsSync(pointerFile)) return undefined;
  const pointer = readFileSync(pointerFile, "utf8").replace(/^gitdir:/, "");
  const target = resolve(base, pointer.trim());
  return existsSync(target) ? realpathSync.native(target) : undefined;
}
