import { hash } from "node:crypto";
import { join } from "node:path";
import { LIMITS } from "../../base/limits.ts";
import { StampCache } from "../../base/stamp-cache.ts";
import { readRegularFile } from "../../index/scan/read-file.ts";
import type { Project } from "../../model/project.ts";

const SHA1_LENGTH = 40;

const cache = new StampCache<string[]>(LIMITS.sourceFiles);

/** Whether the file on disk is git's blob `id`, as it is or with the line ends that a checkout converts. */
export function isOnDisk(project: Project, path: string, id: string): boolean {
  const algorithm = id.length === SHA1_LENGTH ? "sha1" : "sha256";
  const file = join(project.root, path);
  try {
    return cache.get(`${algorithm} ${file}`, project.stampOf(path), () => blobIdsOf(file, algorithm)).includes(id);
  } catch {
    return false;
  }
}

function blobIdsOf(file: string, algorithm: string): string[] {
  const content = readRegularFile(file);
  const forms = [content];
  if (content.includes("\r\n")) forms.push(Buffer.from(content.toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
  return forms.map((form) => hash(algorithm, Buffer.concat([Buffer.from(`blob ${form.length}\0`), form])));
}
