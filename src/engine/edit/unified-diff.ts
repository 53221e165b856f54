import { formatPatch, OMIT_HEADERS, type StructuredPatch, structuredPatch } from "diff";

/** Finding the shortest diff takes time that grows with the square of the changed lines. */
export const DIFF_LIMIT = { maxEditLength: 2000 };

/** The diff of one file, as `git apply` reads it. */
export function unifiedDiff(path: string, before: string, after: string): string {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, ...DIFF_LIMIT }) ?? rewrite(before, after);
  // The library's own headers would spell letters beyond ASCII in octal, which nobody can read in a dialog.
  return `--- ${quoted(`a/${path}`)}\n+++ ${quoted(`b/${path}`)}\n${formatPatch(patch, OMIT_HEADERS)}`;
}

/** One hunk that removes every old line and adds every new one. */
function rewrite(before: string, after: string): StructuredPatch {
  const removal = structuredPatch("", "", before, "");
  const [removed] = removal.hunks;
  const [added] = structuredPatch("", "", "", after).hunks;
  const hunk = {
    oldStart: 1,
    oldLines: removed?.oldLines ?? 0,
    newStart: 1,
    newLines: added?.newLines ?? 0,
    lines: [...(removed?.lines ?? []), ...(added?.lines ?? [])],
  };
  return { ...removal, hunks: [hunk] };
}

const quoted = (name: string): string => (/[\p{Cc}"\\]/u.test(name) ? JSON.stringify(name) : name);
