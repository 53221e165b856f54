import { hash } from "node:crypto";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { LIMITS } from "../../base/limits.ts";
import { readRegularFile } from "../../index/scan/read-file.ts";
import type { Project } from "../../model/project.ts";

const SHA1_LENGTH = 40;

const cache = new LRUCache<string, { stamp: string; ids: string[] }>({ max: LIMITS.sourceFiles });

/** Whether the file on disk is git's blob `id`, as it is or with the line ends that a checkout converts. */
export function isOnDisk(project: Project, path: string, id: string): boolean {
  const algorithm = id.length === SHA1_LENGTH ? "sha1" : "sha256";
  const file = join(project.root, path);
  const [key, stamp] = [`${algorithm} ${file}`, project.stampOf(path)];
  const known = cache.get(key);
  if (known && stamp && known.stamp === stamp) return known.ids.includes(id);
  try {
    const content = readRegularFile(file);
    const forms = [content];
    if (content.includes("\r\n"))
      forms.push(Buffer.from(content.toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
    const ids = forms.map((form) => hash(algorithm, Buffer.concat([Buffer.from(`blob ${form.length}\0`), form])));
    if (stamp) cache.set(key, { stamp, ids });
    return ids.includes(id);
  } catch {
    return false;
  }
}
