import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { findCheckout } from "./checkout.ts";
import { realPathOf } from "./paths.ts";

export const isDirectory = (path: string): boolean => {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
};

/** `/` and the home directory hold far more than a project. */
export const isTooBroad = (directory: string): boolean =>
  directory === dirname(directory) || directory === realPathOf(homedir());

/** The project that an existing directory belongs to: its git worktree, or else the directory itself. */
export function projectRootOf(directory: string): string {
  const root = findCheckout(directory)?.root;
  return root && !isTooBroad(root) ? root : realpathSync.native(directory);
}
