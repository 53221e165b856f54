/** Shows an edit as a diff that git can apply. */
import { formatPatch, OMIT_HEADERS, type StructuredPatch, structuredPatch } from "diff";
import { concealed, concealedIn, MASK, shown } from "../../base/secrets/mask.ts";
import { ABSENT, contentsOf, type FileChange } from "./change.ts";

/** Finding the shortest diff takes time that grows with the square of the changed lines. */
export const DIFF_LIMIT = { maxEditLength: 2000 };
const NO_FILE = "/dev/null";
/** How many of a hunk's removed secrets are looked for in its added lines. */
const MAX_FOLLOWED = 100;

/** One version of a file. */
interface Version {
  path: string;
  text: string;
  /** In the diff's header. */
  name: string;
}

export interface Diff {
  /** As `git apply` reads it. */
  unmasked: string;
  masked: string;
}

/** A moved file shows only the lines that change. */
export function diffOfChanges(root: string, changes: FileChange[]): Diff {
  const diffs = changes.flatMap((change) => {
    const { path, twin } = change;
    const origin = changes.find((other) => other.path === twin);
    if (origin && change.after === ABSENT) return [];
    const source = origin ?? change;
    const from = source.before === ABSENT ? NO_FILE : `a/${source.path}`;
    const to = change.after === ABSENT ? NO_FILE : `b/${path}`;
    const moved = `diff --git ${quoted(from)} ${quoted(to)}\nrename from ${quoted(source.path)}\nrename to ${quoted(path)}\n`;
    const before = { path: source.path, text: contentsOf(root, source).before, name: from };
    return diffOf(before, { path, text: contentsOf(root, change).after, name: to }, origin ? moved : "");
  });
  return { unmasked: diffs.map((diff) => diff.unmasked).join(""), masked: diffs.map((diff) => diff.masked).join("") };
}

export function diffOf(before: Version, after: Version, heading = ""): Diff {
  const patch =
    structuredPatch("", "", before.text, after.text, "", "", { context: 3, ...DIFF_LIMIT }) ??
    rewrite(before.text, after.text);
  // The library's own headers would spell letters beyond ASCII in octal, which nobody can read in a dialog.
  const header = `${heading}--- ${quoted(before.name)}\n+++ ${quoted(after.name)}\n`;
  return {
    unmasked: header + formatPatch(patch, OMIT_HEADERS),
    masked: header + formatPatch(maskedPatch(patch, before, after), OMIT_HEADERS),
  };
}

/** The real texts are compared, so that a secret which changes shows as a changed line. */
function maskedPatch(patch: StructuredPatch, before: Version, after: Version): StructuredPatch {
  const oldLines = concealed(before.text, before.path).split("\n");
  const newLines = concealed(after.text, after.path).split("\n");
  const hunks = patch.hunks.map((hunk) => {
    let oldAt = hunk.oldStart - 1;
    let newAt = hunk.newStart - 1;
    // A value stays secret when the edit gives its key a harmless name.
    const removed: string[] = [];
    const lines = hunk.lines.map((line) => {
      const mark = line.charAt(0);
      if (mark === "\\") return line;
      const old = mark === "+" ? undefined : oldLines[oldAt++];
      const next = mark === "-" ? undefined : newLines[newAt++];
      if (mark === "-") removed.push(...concealedIn(line.slice(1), old ?? ""));
      const hidden = old === undefined || old === line.slice(1) ? (next ?? old) : old;
      const kept = mark === "+" && hidden === line.slice(1) ? removed.slice(-MAX_FOLLOWED) : [];
      return mark + shown(kept.reduce((text, value) => text.replaceAll(value, MASK), hidden ?? ""));
    });
    return { ...hunk, lines };
  });
  return { ...patch, hunks };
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
