/** Tells a new clone or a restored copy of a project from an unrelated folder at the same path. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readGit } from "../../../workspace/git.ts";
import { digest } from "../../base/digest.ts";
import { readRegularFile } from "../../index/scan/read-file.ts";

const MAX_FILES = 24;
const MAX_FOLDERS = 50;
const HEAD_BYTES = 4096;
/** What unrelated projects have in common. */
const COMMON = /^(\.|licen[cs]e|copying|node_modules$|vendor$)/i;

/** Digests, since an address may hold a password. */
export interface Likeness {
  /** Of a repository's first commits and of its origin, which a shallow clone has in their place. */
  history: string[];
  /** Of the paths and beginnings of the files nearest to the top. */
  files: string[];
}

export function historyOf(repository: string): string[] {
  const answers = [
    readGit(repository, ["rev-list", "--max-parents=0", "HEAD", "--"]),
    readGit(repository, ["config", "--local", "--get", "remote.origin.url"]),
  ];
  return answers.flatMap(({ stdout }) => stdout?.match(/.+/g) ?? []).map((line) => digest(line));
}

export function filesOf(root: string): string[] {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    try {
      for (const name of readdirSync(join(root, folder)).sort()) {
        if (files.length === MAX_FILES) return files;
        const path = join(folder, name);
        const stats = COMMON.test(name) ? undefined : statSync(join(root, path), { throwIfNoEntry: false });
        if (stats?.isDirectory() && folders.length < MAX_FOLDERS) folders.push(path);
        if (stats?.isFile() && stats.size > 0)
          files.push(digest(path + digest(readRegularFile(join(root, path), HEAD_BYTES))));
      }
    } catch {
      // What cannot be read is no evidence either way.
    }
  }
  return files;
}

export function areAlike(earlier: Likeness, now: Likeness): boolean {
  if (earlier.history.some((mark) => now.history.includes(mark))) return true;
  const kept = earlier.files.filter((mark) => now.files.includes(mark));
  return kept.length > Math.max(earlier.files.length, now.files.length) / 2;
}
