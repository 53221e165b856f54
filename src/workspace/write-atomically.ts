import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { renameOver } from "./rename-over.ts";

/** Readers, and a restart after a crash, see the old file or the new one and never half of either. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(partial, data, { flush: true });
    renameOver(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
