/** The files of a commit or of git's index, with those of the submodules that are checked out. */

import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { untilIdle } from "../../base/idle.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Git } from "../../git/repository.ts";
import { isThere } from "../../index/scan/looked-at.ts";
import type { Version } from "./versions.ts";

const SUBMODULE = "160000";
const LINK = "120000";
const CACHED_ENTRIES = 400_000;
const CACHED_BYTES = 16 * 2 ** 20;

export interface Tree {
  /** Blob ids by path. */
  files: Map<string, string>;
  /** The commits of the submodules whose files are in `files`, by folder, outermost first. */
  opened: Map<string, string>;
  /** Those of the submodules that are not checked out, or lack that commit. */
  closed: Map<string, string>;
}

const trees = new LRUCache<string, Tree>({ maxSize: CACHED_ENTRIES, sizeCalculation: ({ files }) => files.size + 1 });
const blobs = untilIdle(
  new LRUCache<string, Uint8Array>({ maxSize: CACHED_BYTES, sizeCalculation: ({ length }) => length + 1 }),
);

export async function treeOf(git: Git, version: Version): Promise<Tree> {
  const tree: Tree = { files: new Map(), opened: new Map(), closed: new Map() };
  if (version.kind === "nothing" || version.kind === "disk") return tree;
  const isCommit = version.kind === "commit";
  const key = isCommit ? `${version.id} ${git.root}` : "";
  const known = trees.get(key);
  if (known) return known;
  // `100644 blob <id>\tpath` from a commit, and `100644 <id> 0\tpath` from the index.
  for (const entry of await git.list(isCommit ? ["ls-tree", "-r", "-z", version.id] : ["ls-files", "--stage", "-z"])) {
    const tab = entry.indexOf("\t");
    const path = entry.slice(tab + 1);
    const [mode, second = "", third = ""] = entry.slice(0, tab).split(" ");
    if (!isCommit && third !== "0") {
      const message = `${path} has a merge conflict. Resolve and stage it, or leave staged_only out.`;
      throw new Refusal("conflict", "unmerged", message);
    }
    const id = isCommit ? third : second;
    if (mode === SUBMODULE) await addSubmodule(git, tree, path, id);
    else if (mode !== LINK) tree.files.set(path, id);
  }
  if (isCommit && tree.opened.size + tree.closed.size === 0) trees.set(key, tree);
  return tree;
}

async function addSubmodule(git: Git, tree: Tree, folder: string, id: string): Promise<void> {
  const isCheckedOut = isThere(join(git.root, folder, ".git"));
  const inner = isCheckedOut && (await treeOf(git.inside(folder), { kind: "commit", id }).catch(() => undefined));
  tree[inner ? "opened" : "closed"].set(folder, id);
  if (!inner) return;
  for (const part of ["files", "opened", "closed"] as const) {
    for (const [path, innerId] of inner[part]) tree[part].set(`${folder}/${path}`, innerId);
  }
}

/** The contents of these files by path. One that is too large to index is left out. */
export async function contentsIn(git: Git, tree: Tree, paths: readonly string[]): Promise<Map<string, Uint8Array>> {
  const contents = new Map<string, Uint8Array>();
  const idOf = (path: string) => tree.files.get(path) as string;
  const unread = paths.filter((path) => {
    const known = tree.files.has(path) ? blobs.get(idOf(path)) : undefined;
    if (known) contents.set(path, known);
    return !known && tree.files.has(path);
  });
  const folders = [...tree.opened.keys()];
  const holderOf = (path: string) => folders.findLast((folder) => path.startsWith(`${folder}/`)) ?? "";
  for (const [folder, held] of Map.groupBy(unread, holderOf)) {
    const read = await git.inside(folder).blobs([...new Set(held.map(idOf))]);
    for (const path of held) {
      const content = read.get(idOf(path));
      if (!content) continue;
      contents.set(path, content);
      blobs.set(idOf(path), content);
    }
  }
  return contents;
}
