import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { storeDirectory } from "../../workspace/home.ts";
import { isDirectory } from "../../workspace/project-root.ts";
import { writeAtomically } from "../../workspace/write-atomically.ts";
import { digest } from "../base/digest.ts";

const INDEX = ".sqlite";
/** Beside each index, a note names its worktree, so that pruning never has to open an index that may be in use. */
const NOTE = ".root";

export function indexFileOf(root: string): string {
  const label = basename(root)
    .replace(/[^\w-]/g, "_")
    .slice(0, 40);
  return join(storeDirectory("indexes"), `${label}-${digest(root)}${INDEX}`);
}

/** Makes room for a new index of `root`. */
export function reserveIndexFile(root: string): void {
  // An index quotes its project's code.
  mkdirSync(storeDirectory("indexes"), { recursive: true, mode: 0o700 });
  writeAtomically(indexFileOf(root).slice(0, -INDEX.length) + NOTE, root);
}

export function removeIndexFile(path: string): void {
  for (const ending of ["-wal", "-shm", ""]) rmSync(path + ending, { force: true });
}

/** Removes the indexes of worktrees that no longer exist. */
export function pruneIndexes(): void {
  const directory = storeDirectory("indexes");
  for (const name of readdirSync(directory).filter((entry) => entry.endsWith(NOTE))) {
    const note = join(directory, name);
    try {
      if (isDirectory(readFileSync(note, "utf8"))) continue;
      removeIndexFile(note.slice(0, -NOTE.length) + INDEX);
      rmSync(note);
    } catch {
      // Another process is pruning too, or still has the file open. The next start tries again.
    }
  }
}
