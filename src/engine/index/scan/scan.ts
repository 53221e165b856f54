import { lstatSync, readdirSync } from "node:fs";
import { LIMITS } from "../../base/limits.ts";
import { stampAt, stampOf } from "./stamp.ts";
import { entriesOf, type Listing, walkProject } from "./walk.ts";

export interface ScannedFile {
  path: string;
  bytes: number;
  stamp: string;
}

export interface Scan {
  listing: Listing;
  /** The listing's candidates. */
  files: Map<string, ScannedFile>;
}

/** How many paths `differences` looks at between two chances to pause. */
const PATHS_PER_STEP = 500;

/** With an `earlier` scan of the same exclusions, no folder is listed and no rule is tried unless one has changed. */
export function scanProject(root: string, exclude: readonly string[], earlier?: Scan, limits = LIMITS): Scan {
  const isSame = earlier && !listingChanges(root, earlier.listing).some(Boolean);
  const listing = isSame ? earlier.listing : walkProject(root, exclude, limits);
  const now = Date.now();
  return { listing, files: new Map(listing.candidates.map((path) => [path, look(root, path, now)])) };
}

/** Compares a scan with the disk, step by step. Yields true once they may differ. */
export function* differences(root: string, { listing, files }: Scan): Generator<boolean> {
  yield* listingChanges(root, listing);
  let count = 0;
  for (const { path, stamp } of files.values()) {
    if (stamp && stamp !== look(root, path, Date.now()).stamp) yield true;
    if (++count % PATHS_PER_STEP === 0) yield false;
  }
}

export const haveSettingsChanged = ({ settings }: Listing): boolean =>
  settings.entries().some(([file, stamp]) => !stamp || stamp !== stampAt(file, true));

function* listingChanges(root: string, listing: Listing): Generator<boolean> {
  yield haveSettingsChanged(listing);
  let count = 0;
  for (const [base, folder] of listing.folders) {
    const stamp = stampAt(`${root}/${base}`);
    // An editor that saves through a new file changes the folder's stamp, and not what it holds.
    if (!stamp || stamp !== folder.stamp) {
      if (entriesNow(`${root}/${base}`) === folder.entries) folder.stamp = stamp;
      else yield true;
    }
    if (++count % PATHS_PER_STEP === 0) yield false;
  }
}

function entriesNow(directory: string): string | undefined {
  try {
    return entriesOf(readdirSync(directory, { withFileTypes: true }));
  } catch {
    return undefined;
  }
}

/** A file that cannot be looked at gets no stamp, so that the update tries to read it and records why that fails. */
function look(root: string, path: string, now: number): ScannedFile {
  try {
    const stats = lstatSync(`${root}/${path}`);
    return { path, bytes: stats.size, stamp: stampOf(stats, now) };
  } catch {
    return { path, bytes: 0, stamp: "" };
  }
}
