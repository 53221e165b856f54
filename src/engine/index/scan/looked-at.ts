/** Notes the files and folders that a call looks at, so that a kept answer can depend on those that no scan sees. */
import { existsSync } from "node:fs";

let noted: Set<string> | undefined;

/** `path` is absolute. */
export function noteLook(path: string): string {
  noted?.add(path);
  return path;
}

export const isThere = (path: string): boolean => existsSync(noteLook(path));

/** Calls take turns, so all that is noted meanwhile belongs to `work`. */
export async function notingLooks<Result>(work: () => Result | Promise<Result>): Promise<[Result, Set<string>]> {
  const paths = new Set<string>();
  noted = paths;
  try {
    return [await work(), paths];
  } finally {
    noted = undefined;
  }
}
