import { lstatSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { NotSent } from "../../runtime/backend.ts";
import { type Checkout, findCheckout, isBareRepository } from "../../workspace/checkout.ts";
import { isDirectory } from "../../workspace/project-root.ts";

export const INDEX_FOLDER = ".codegraph";
export const INDEX_FILE = `${INDEX_FOLDER}/codegraph.db`;

/** A link does not count: through it, one checkout would read and write the index of another. */
export function hasIndex(root: string): boolean {
  if (!lstatSync(join(root, INDEX_FOLDER), { throwIfNoEntry: false })?.isDirectory()) return false;
  const database = lstatSync(join(root, INDEX_FILE), { throwIfNoEntry: false });
  return Boolean(database?.isFile() && database.size > 0);
}

export const hasLinkedIndex = (root: string): boolean =>
  [INDEX_FOLDER, INDEX_FILE].some((path) => isLink(join(root, path)));

const isLink = (path: string): boolean =>
  isDirectory(dirname(path)) && Boolean(lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());

export const isLinkedWorktree = ({ gitDir, commonDir }: Checkout): boolean => gitDir !== commonDir;

export const primaryOf = ({ primaryRoot, commonDir }: Checkout): Checkout | undefined =>
  primaryRoot ? { root: primaryRoot, gitDir: commonDir, commonDir } : undefined;

/** `directory` and the folders above it, nearest first. */
export const upwardsFrom = (directory: string): string[] =>
  directory === dirname(directory) ? [directory] : [directory, ...upwardsFrom(dirname(directory))];

/** The git worktree around an existing directory. A bare repository has none, even when a `.git` leads to it. */
export function worktreeAround(directory: string): Checkout | undefined {
  const checkout = findCheckout(directory);
  return checkout && !isBareRepository(checkout.gitDir) ? checkout : undefined;
}

/** The worktree that a call means. Throws guidance when there is none. */
export function selectWorktree(cwd: string, projectPath: string | undefined): Checkout {
  const path = resolve(cwd, projectPath?.replace(/^~(?=$|\/)/, homedir) ?? ".");
  const advice = "Set projectPath to a directory inside a git worktree.";
  if (!isDirectory(path)) {
    const exists = isDirectory(dirname(path)) && lstatSync(path, { throwIfNoEntry: false })?.isFile();
    throw new NotSent(`Invalid directory: ${path} ${exists ? "is a file" : "does not exist"}. ${advice}`);
  }
  const worktree = worktreeAround(path);
  if (worktree) return worktree;
  if (findCheckout(path) || upwardsFrom(path).some(isBareRepository)) {
    throw new NotSent(`${path} belongs to a bare repository, which has no files to index. ${advice}`);
  }
  throw new NotSent(`${path} is not in a git worktree, and folders below it are not searched. ${advice}`);
}
