import { lstatSync, type Stats, statSync } from "node:fs";

const FINE_CLOCK_TICK_MS = 50;
const COARSE_CLOCK_TICK_MS = 2000;
const IF_THERE = { throwIfNoEntry: false } as const;

/** Equal stamps mean equal content. Empty while a further write could leave the file's times as they are. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats, now: number): string {
  const tick = ctimeMs % 1000 === 0 ? COARSE_CLOCK_TICK_MS : FINE_CLOCK_TICK_MS;
  return now - ctimeMs < tick ? "" : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

export const MISSING = "missing";

/** When the stamped file was last written. An empty stamp cannot say. */
export const changedAt = (stamp: string): number => (stamp ? Number(stamp.split(" ")[2] ?? 0) : Infinity);

/** Settings files are often links, so `followLink` looks at what one leads to. */
export function stampAt(path: string, followLink = false): string {
  const now = Date.now();
  try {
    const stats = followLink ? statSync(path, IF_THERE) : lstatSync(path, IF_THERE);
    return stats ? stampOf(stats, now) : MISSING;
  } catch {
    return MISSING;
  }
}
