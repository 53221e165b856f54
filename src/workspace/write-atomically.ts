import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { flushFolder, makeFolder } from "./flush-folder.ts";
import { renameOver } from "./rename-over.ts";

/** Readers, and a restart after a power cut, see the old file or the new one and never half of either. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  makeFolder(dirname(path));
  const partial = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(partial, data, { flush: true });
    renameOver(partial, path);
    flushFolder(dirname(path));
  } finally {
    rmSync(partial, { force: true });
  }
}
