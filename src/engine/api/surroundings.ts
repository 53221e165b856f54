/** All that an answer may depend on beside its arguments: the index, the other files, git's state and the facts. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { findCheckout } from "../../workspace/checkout.ts";
import { storeDirectory } from "../../workspace/home.ts";
import { digest } from "../base/digest.ts";
import { changedAt, MISSING, stampAt } from "../base/stamp.ts";
import type { Project } from "../model/project.ts";

export interface Stamped {
  digest: string;
  /** When the last of the files was written. It is infinite while a further write could go unseen. */
  changedAt: number;
}

/** What git only adds to, or what says nothing about this worktree. */
const UNREAD_IN_GIT = new Set(["objects", "logs", "hooks", "lfs", "worktrees", "rr-cache"]);

/** By a project's `state`, which is made anew for each scan. So they are as fresh as the indexed files are. */
const unindexed = new WeakMap<object, Stamped>();

export function stampAll(paths: readonly string[], mayBeMissing = true): Stamped {
  const stamps = paths.map((path) => stampAt(path));
  const timeOf = (stamp: string) => (stamp === MISSING && !mayBeMissing ? Infinity : changedAt(stamp));
  return {
    digest: digest(JSON.stringify([paths, stamps])),
    changedAt: stamps.reduce((latest, stamp) => Math.max(latest, timeOf(stamp)), 0),
  };
}

/** What it returns stamps the files that are not indexed, which takes longest, and may be called later. */
export function surroundingsOf(project: Project): () => Stamped {
  const { root, generation, skipped, state } = project;
  const checkout = findCheckout(root);
  const folders = new Set(checkout ? [checkout.gitDir, checkout.commonDir] : []);
  const outside = stampAll([...[...folders].flatMap((folder) => stateOfGit(folder)), ...factFiles()]);
  return () => {
    if (project.generation !== generation) return { digest: "", changedAt: Infinity };
    const files = unindexed.get(state) ?? stampUnindexed(project);
    if (files.changedAt < Infinity) unindexed.set(state, files);
    return {
      digest: digest(JSON.stringify([generation, skipped, files.digest, outside.digest])),
      changedAt: Math.max(files.changedAt, outside.changedAt),
    };
  };
}

function stampUnindexed({ root, allPaths, files, links, absent, state }: Project): Stamped {
  const paths = [...allPaths.filter((path) => !files.has(path)), ...links].map((path) => `${root}/${path}`);
  const stamped = stampAll(paths, false);
  return { ...stamped, digest: digest(JSON.stringify([stamped.digest, absent, state.excludedFolders])) };
}

/** Git writes a ref by renaming a file, which its folder's stamp shows. */
function stateOfGit(folder: string, isOfRefs = false): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return isOfRefs ? [] : path;
    if (!isOfRefs && UNREAD_IN_GIT.has(entry.name) && !folder.endsWith("modules")) return [];
    return [path, ...stateOfGit(path, isOfRefs || entry.name === "refs")];
  });
}

/** SQLite's shared memory is written by readers too. */
function factFiles(): string[] {
  const folder = storeDirectory("facts");
  return entriesOf(folder).flatMap(({ name }) => (name.endsWith("-shm") ? [] : join(folder, name)));
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
