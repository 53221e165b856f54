import { lstatSync, readdirSync, type Stats } from "node:fs";
import { LIMITS } from "../../base/limits.ts";
import { stampAt, stampOf } from "../../base/stamp.ts";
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
  /** One of them also has another path, perhaps outside the project. */
  hasHardLinks: boolean;
}

/** How many paths `differences` looks at between two chances to pause. */
const PATHS_PER_STEP = 500;

/** With an `earlier` scan of the same exclusions, no folder is listed and no rule is tried unless one has changed. */
export function scanProject(root: string, exclude: readonly string[], earlier?: Scan, limits = LIMITS): Scan {
  const isSame = earlier && !listingChanges(root, earlier.listing).some(Boolean);
  return stampFiles(root, isSame ? earlier.listing : walkProject(root, exclude, limits), () => undefined);
}

/** For a project in which nothing but the `touched` paths has changed since the `earlier` scan. */
export function scanTouched(
  root: string,
  exclude: readonly string[],
  earlier: Scan,
  touched: ReadonlySet<string>,
): Scan {
  const bases = new Set(touched.values().map((path) => path.slice(0, path.lastIndexOf("/") + 1)));
  const { listing, files } = earlier;
  const isSame = !haveSettingsChanged(listing) && !bases.values().some((base) => hasFolderChanged(root, listing, base));
  const known = (path: string) => (touched.has(path) ? undefined : files.get(path));
  return stampFiles(root, isSame ? listing : walkProject(root, exclude), known);
}

function stampFiles(root: string, listing: Listing, known: (path: string) => ScannedFile | undefined): Scan {
  const now = Date.now();
  const scan: Scan = { listing, files: new Map(), hasHardLinks: false };
  for (const path of listing.candidates) {
    const file = known(path);
    if (file?.stamp) {
      scan.files.set(path, file);
      continue;
    }
    const stats = statsOf(root, path);
    // Without a stamp, the update tries to read the file and records why that fails.
    scan.files.set(path, { path, bytes: stats?.size ?? 0, stamp: stats ? stampOf(stats, now) : "" });
    if (stats && stats.nlink > 1) scan.hasHardLinks = true;
  }
  return scan;
}

/** Compares a scan with the disk, step by step. Yields true once they may differ. */
export function* differences(root: string, { listing, files }: Scan): Generator<boolean> {
  yield* listingChanges(root, listing);
  let count = 0;
  for (const { path, stamp } of files.values()) {
    if (stamp && stamp !== stampAt(`${root}/${path}`)) yield true;
    if (++count % PATHS_PER_STEP === 0) yield false;
  }
}

export const haveSettingsChanged = ({ settings }: Listing): boolean =>
  settings.entries().some(([file, stamp]) => !stamp || stamp !== stampAt(file, true));

function* listingChanges(root: string, listing: Listing): Generator<boolean> {
  yield haveSettingsChanged(listing);
  let count = 0;
  for (const base of listing.folders.keys()) {
    if (hasFolderChanged(root, listing, base)) yield true;
    if (++count % PATHS_PER_STEP === 0) yield false;
  }
}

function hasFolderChanged(root: string, listing: Listing, base: string): boolean {
  const folder = listing.folders.get(base);
  const stamp = stampAt(`${root}/${base}`);
  if (stamp && stamp === folder?.stamp) return false;
  // An editor that saves through a new file changes the folder's stamp, and not what it holds.
  if (!folder || entriesNow(`${root}/${base}`) !== folder.entries) return true;
  folder.stamp = stamp;
  return false;
}

function entriesNow(directory: string): string | undefined {
  try {
    return entriesOf(readdirSync(directory, { withFileTypes: true }));
  } catch {
    return undefined;
  }
}

function statsOf(root: string, path: string): Stats | undefined {
  try {
    return lstatSync(`${root}/${path}`);
  } catch {
    return undefined;
  }
}
