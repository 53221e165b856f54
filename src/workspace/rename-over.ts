import { renameSync } from "node:fs";

const WAITS_MS = [10, 20, 50, 100, 200, 400, 800];
const HELD_OPEN = ["EPERM", "EACCES", "EBUSY"];

/** Windows refuses to replace a file that another program has open, as editors and virus scanners do for a moment. */
export function renameOver(from: string, to: string): void {
  for (const wait of process.platform === "win32" ? WAITS_MS : []) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!HELD_OPEN.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  renameSync(from, to);
}
