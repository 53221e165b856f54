import type { Scan, ScannedFile } from "../scan/scan.ts";
import type { Listing } from "../scan/walk.ts";

/** What a scan found, in a form that another process can be sent. */
export interface DraftScan extends Pick<Listing, "allPaths" | "links" | "absent" | "unreadable" | "excludedFolders"> {
  root: string;
  files: ScannedFile[];
}

export function draftScanOf(root: string, { listing, files }: Scan): DraftScan {
  const { allPaths, links, absent, unreadable, excludedFolders } = listing;
  return { root, files: [...files.values()], allPaths, links, absent, unreadable, excludedFolders };
}
