import { join } from "node:path";
import { digest } from "../../base/digest.ts";
import { stampAt } from "../../base/stamp.ts";
import { readRegularFile } from "../scan/read-file.ts";
import type { FileRecord } from "../store/file-table.ts";
import type { Sources } from "./stored-snapshot.ts";

/** No content has this hash. */
const UNKNOWN_HASH = "0";

/**
 * Linkers read manifests from the disk, so the edges may come from another content than the one on record. Such a
 * manifest counts as changed at the next scan, even if it has been changed back by then.
 */
export function doubtChangedManifests({ root, files }: Sources, groups: Set<string>): void {
  const paths = new Set(groups.values().flatMap((group) => files.layout.group(group).manifests));
  const changed = [...paths]
    .map((path) => files.records.get(path) as FileRecord)
    .filter((one) => !isAsOnDisk(root, one));
  for (const record of changed) files.put({ ...record, stamp: "", hash: UNKNOWN_HASH, parts: undefined });
  // The next plan must compare with the unknown hash, and not with the one before it.
  if (changed.length > 0) files.clearPending();
}

function isAsOnDisk(root: string, { path, stamp, hash }: FileRecord): boolean {
  try {
    return stamp ? stamp === stampAt(join(root, path)) : hash === digest(readRegularFile(join(root, path)));
  } catch {
    return false;
  }
}
