/** Writes the new versions of files, each in one step. */
import { accessSync, chmodSync, chownSync, constants, existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { flushFolder } from "../../../workspace/flush-folder.ts";
import { renameOver } from "../../../workspace/rename-over.ts";
import { ABSENT, contentsOf, type FileChange } from "./change.ts";
import { hashOf } from "./digest.ts";

/**
 * Writes every new version beside its file, and only then swaps them in. So a full disk or a locked folder stops the
 * edit before any file has changed, and no file is ever half written.
 */
export function writeChanges(root: string, changes: FileChange[]): void {
  for (const change of changes) stage(root, change);
  for (const change of changes) {
    // Staging takes time, in which an editor may have saved the file.
    contentsOf(root, change);
    if (change.after === ABSENT) rmSync(join(root, change.path));
    else renameOver(stagedPath(root, change), join(root, change.path));
  }
  flushFoldersOf(root, changes);
}

/** Before an outcome is recorded, or a power cut could keep the record and lose some of the renames. */
export function flushFoldersOf(root: string, changes: FileChange[]): void {
  const folders = new Set(changes.map(({ path }) => join(root, dirname(path))));
  for (const folder of folders) if (existsSync(folder)) flushFolder(folder);
}

export function removeStaged(root: string, changes: FileChange[]): void {
  for (const change of changes) {
    try {
      rmSync(stagedPath(root, change), { force: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOTDIR") throw error;
    }
  }
}

/** Follows from the path alone, so that recovery can find it, and stays short however long the file's name is. */
const stagedPath = (root: string, { path }: FileChange): string =>
  join(root, dirname(path), `.pi-tracedecay-${hashOf(path).slice(0, 16)}.tmp`);

function stage(root: string, change: FileChange): void {
  const { after } = contentsOf(root, change);
  const target = join(root, change.path);
  const staged = stagedPath(root, change);
  // A rename would replace even a read-only file.
  if (change.before !== ABSENT) accessSync(target, constants.W_OK);
  if (change.after === ABSENT) return;
  const model = [target, join(root, change.twin ?? change.path)].find(existsSync);
  writeFileSync(staged, after, { flag: "wx", mode: model ? 0o600 : 0o666, flush: true });
  if (!model) return;
  const { mode, uid, gid } = statSync(model);
  try {
    chownSync(staged, uid, gid);
  } catch {
    // Only a privileged process may give a file away, and others may still edit it.
  }
  chmodSync(staged, mode);
}
