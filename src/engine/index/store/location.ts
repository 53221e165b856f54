import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { findCheckout } from "../../../workspace/checkout.ts";
import { storeDirectory } from "../../../workspace/home.ts";
import { isDirectory } from "../../../workspace/project-root.ts";
import { writeAtomically } from "../../../workspace/write-atomically.ts";
import { digest } from "../../base/digest.ts";

const INDEX = ".sqlite";
/** Beside each index, a note names its worktree, so that pruning never has to open an index that may be in use. */
const NOTE = ".root";

export function indexFileOf(root: string): string {
  const label = basename(root)
    .replace(/[^\w-]/g, "_")
    .slice(0, 40);
  return join(storeDirectory("indexes"), `${label}-${digest(root)}${INDEX}`);
}

/** The number is its format. */
export const conversationIndexOf = (root: string): string =>
  join(storeDirectory("conversations"), `${digest(root)}-1${INDEX}`);

/** Makes room for a new index of `root`. */
export function reserveIndexFile(root: string): void {
  // An index quotes its project's code.
  mkdirSync(storeDirectory("indexes"), { recursive: true, mode: 0o700 });
  writeAtomically(indexFileOf(root).slice(0, -INDEX.length) + NOTE, root);
}

const SIDE_FILES = ["routes", "answers"] as const;
export type SideFile = (typeof SIDE_FILES)[number];

export const sideFileOf = (indexFile: string, name: SideFile): string => `${indexFile}-${name}`;

export function removeIndexFile(path: string): void {
  for (const name of SIDE_FILES) rmSync(sideFileOf(path, name), { force: true });
  for (const ending of ["-wal", "-shm", ""]) rmSync(path + ending, { force: true });
}

/** The indexes of the repository's other worktrees, the most recently used first. */
export function siblingIndexFiles(root: string): string[] {
  const repository = findCheckout(root)?.commonDir;
  if (!repository || !existsSync(join(repository, "worktrees"))) return [];
  const siblings = notes().flatMap((note) => {
    try {
      const [other, file] = [readFileSync(note, "utf8"), indexBeside(note)];
      const isSibling = other !== root && findCheckout(other)?.commonDir === repository;
      return isSibling ? { file, used: statSync(file).mtimeMs } : [];
    } catch {
      return [];
    }
  });
  return siblings.sort((a, b) => b.used - a.used).map(({ file }) => file);
}

function notes(): string[] {
  const directory = storeDirectory("indexes");
  return readdirSync(directory).flatMap((name) => (name.endsWith(NOTE) ? join(directory, name) : []));
}

const indexBeside = (note: string) => note.slice(0, -NOTE.length) + INDEX;

/** Removes the indexes of worktrees that no longer exist. */
export function pruneIndexes(): void {
  for (const note of notes()) {
    try {
      const root = readFileSync(note, "utf8");
      if (isDirectory(root)) continue;
      removeIndexFile(conversationIndexOf(root));
      removeIndexFile(indexBeside(note));
      rmSync(note);
    } catch {
      // Another process is pruning too, or still has the file open. The next start tries again.
    }
  }
}
