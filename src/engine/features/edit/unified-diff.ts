import { formatPatch, OMIT_HEADERS, type StructuredPatch, structuredPatch } from "diff";
import { ABSENT, contentsOf, type FileChange } from "./change.ts";

/** Finding the shortest diff takes time that grows with the square of the changed lines. */
export const DIFF_LIMIT = { maxEditLength: 2000 };
const NO_FILE = "/dev/null";

/** The diff of an edit, as `git apply` reads it. A moved file shows only the lines that change. */
export function diffOfChanges(root: string, changes: FileChange[]): string {
  const diffs = changes.map((change) => {
    const { path, twin } = change;
    const { before, after } = contentsOf(root, change);
    const origin = changes.find((other) => other.path === twin);
    if (!origin)
      return unifiedDiff(path, before, after, {
        from: change.before === ABSENT ? NO_FILE : undefined,
        to: change.after === ABSENT ? NO_FILE : undefined,
      });
    if (change.after === ABSENT) return "";
    const [from, to] = [`a/${origin.path}`, `b/${path}`];
    const header = `diff --git ${quoted(from)} ${quoted(to)}\nrename from ${quoted(origin.path)}\nrename to ${quoted(path)}\n`;
    return header + unifiedDiff(path, contentsOf(root, origin).before, after, { from });
  });
  return diffs.join("");
}

/** The diff of one file. `from` and `to` are its names in the header. */
export function unifiedDiff(
  path: string,
  before: string,
  after: string,
  { from = `a/${path}`, to = `b/${path}` } = {},
): string {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, ...DIFF_LIMIT }) ?? rewrite(before, after);
  // The library's own headers would spell letters beyond ASCII in octal, which nobody can read in a dialog.
  return `--- ${quoted(from)}\n+++ ${quoted(to)}\n${formatPatch(patch, OMIT_HEADERS)}`;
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
