/** Whether a file on disk is one of git's blobs, told without running the filters that a checkout may have run. */
import { hash } from "node:crypto";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../base/limits.ts";
import { StampCache } from "../../base/stamp-cache.ts";
import type { Git } from "../../git/repository.ts";
import { readRegularFile } from "../../index/scan/read-file.ts";
import type { Project } from "../../model/project.ts";

const SHA1_LENGTH = 40;
/** What the `ident` attribute makes of `$Id$`. */
const EXPANDED_ID = /\$Id: [0-9a-f]{40,64} \$/g;
/** An entry of `git ls-files --stage --debug -z`. */
const INDEX_ENTRY = /\d+ (\w+) 0\t([^\0]*)\0.*\n\s*mtime: (\d+):(\d+)\n.*\n.*\n\s*size: (\d+)/g;

const cache = new StampCache<string[]>(LIMITS.sourceFiles);

/** Whether the file is the blob `id`, as it is or as git itself converts it. */
export function isOnDisk(project: Project, path: string, id: string): boolean {
  const algorithm = algorithmOf(id);
  // The index has just looked at its own files.
  const stamp = (!project.state.isDraft && project.hashOf(path)) || project.stampOf(path);
  const file = `${project.root}/${path}`;
  try {
    return cache.get(`${algorithm} ${file}`, stamp, () => blobIdsOf(file, algorithm)).includes(id);
  } catch {
    return false;
  }
}

/** The same, for a file of a project that has no index yet. */
export function isBlob(file: string, id: string): boolean {
  try {
    return blobIdsOf(file, algorithmOf(id)).includes(id);
  } catch {
    return false;
  }
}

const algorithmOf = (id: string) => (id.length === SHA1_LENGTH ? "sha1" : "sha256");

function blobIdsOf(file: string, algorithm: string): string[] {
  const content = readRegularFile(file);
  const forms = [content];
  if (content.includes("\r\n")) forms.push(replaced(content, /\r\n/g, "\n"));
  if (content.includes("$Id: ")) forms.push(...forms.map((form) => replaced(form, EXPANDED_ID, "$$Id$$")));
  return forms.map((form) => hash(algorithm, Buffer.concat([Buffer.from(`blob ${form.length}\0`), form])));
}

const replaced = (content: Uint8Array, pattern: RegExp, replacement: string) =>
  Buffer.from(Buffer.from(content).toString("latin1").replace(pattern, replacement), "latin1");

/** A blob with the `$Id$` that the file on disk has, so that an edit elsewhere in it is the only difference. */
export function withIdOf(text: string, blob: Uint8Array): Uint8Array {
  const id = text.includes("$Id: ") && text.match(EXPANDED_ID)?.[0];
  return id ? replaced(blob, /\$Id\$/g, id.replaceAll("$", "$$$$")) : blob;
}

/**
 * Those of `paths` that a filter or an encoding rewrites. Each has the blob that git made it from, if the file still has
 * the time and size that git noted then.
 */
export async function filteredAmong(git: Git, paths: readonly string[]): Promise<Map<string, string | undefined>> {
  const filtered = new Map<string, string | undefined>();
  if (paths.length === 0) return filtered;
  const command = ["check-attr", "-z", "--stdin", "filter", "working-tree-encoding"];
  const fields = (await git.ask(command, paths.join("\0")))?.split("\0") ?? [];
  for (let at = 0; at + 2 < fields.length; at += 3) {
    if (!/^(unspecified|unset)$/.test(fields[at + 2] as string)) filtered.set(fields[at] as string, undefined);
  }
  const noted = filtered.size > 0 ? await notedBlobs(git) : undefined;
  for (const path of filtered.keys()) filtered.set(path, noted?.(path));
  return filtered;
}

/** Gives the blob that git made from a file, if the file still has the time and size that git noted then. */
export async function notedBlobs(git: Git): Promise<(path: string) => string | undefined> {
  const entries = (await git.ask(["ls-files", "--stage", "--debug", "-z"]))?.matchAll(INDEX_ENTRY) ?? [];
  const byPath = new Map([...entries].map((entry) => [entry[2], entry]));
  return (path) => {
    const [, id, , seconds, nanoseconds, size] = byPath.get(path) ?? [];
    const stats = id && lstatSync(join(git.root, path), { bigint: true, throwIfNoEntry: false });
    const noted = `${seconds}${nanoseconds?.padStart(9, "0")} ${size}`;
    return stats && noted === `${stats.mtimeNs} ${stats.size}` ? id : undefined;
  };
}
