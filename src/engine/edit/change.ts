import { Refusal } from "../base/refusal.ts";
import { digestOf, digestOfText } from "./digest.ts";
import { readSourceFile, type SourceFile } from "./source-file.ts";

/** A range of a file's `text`, and what takes its place. */
export interface Replacement {
  start: number;
  end: number;
  text: string;
}

export interface Splice {
  /** UTF-16 units into the content before the change, a byte order mark included. */
  at: number;
  removed: string;
  inserted: string;
}

/** Enough to make one version of a file from the other, in either direction. */
export interface FileChange {
  path: string;
  /** The digests of the two versions. */
  before: string;
  after: string;
  /** Ascending, and not overlapping. */
  splices: Splice[];
}

export function changeOf({ path, content, text }: SourceFile, replacements: Replacement[]): FileChange {
  const markLength = content.length - text.length;
  const splices = replacements
    .toSorted((left, right) => left.start - right.start || left.end - right.end)
    .map(({ start, end, text: inserted }) => ({ at: start + markLength, removed: text.slice(start, end), inserted }));
  const changed = spliced(content, splices);
  if (changed === content) {
    throw new Refusal("invalid_request", "no_change", `The edit would leave ${path} as it is. Give text that differs.`);
  }
  if (!changed.isWellFormed()) {
    const message = `The edit would leave half of a character in ${path}. Give whole characters.`;
    throw new Refusal("invalid_request", "broken_character", message);
  }
  return { path, before: digestOfText(content), after: digestOfText(changed), splices };
}

export function inverseOf({ path, before, after, splices }: FileChange): FileChange {
  let growth = 0;
  const inverted = splices.map(({ at, removed, inserted }) => {
    const splice = { at: at + growth, removed: inserted, inserted: removed };
    growth += inserted.length - removed.length;
    return splice;
  });
  return { path, before: after, after: before, splices: inverted };
}

/** Binds what each file holds and what it will hold, so that only the previewed change can be applied. */
export const expectedStateOf = (changes: FileChange[]): string =>
  digestOf(changes.map(({ path, before, after }) => [path, before, after]));

export const committedStateOf = (changes: FileChange[]): string =>
  digestOf(changes.map(({ path, after }) => [path, after]));

export const pathsOf = (changes: FileChange[]): string[] => changes.map(({ path }) => path);

/** Which version is on disk. A file that is gone, or has become a link, is `other` too. */
export function versionOf(root: string, change: FileChange): "before" | "after" | "other" {
  const content = currentContent(root, change.path);
  const digest = content === undefined ? undefined : digestOfText(content);
  if (digest === change.before) return "before";
  return digest === change.after ? "after" : "other";
}

/** Both versions in full. Refuses unless the file on disk is the first. */
export function contentsOf(root: string, change: FileChange): { before: string; after: string } {
  const before = currentContent(root, change.path);
  if (before === undefined || digestOfText(before) !== change.before) {
    throw new Refusal("stale", "stale_state", `${change.path} changed during the call. Preview the edit again.`);
  }
  const after = spliced(before, change.splices);
  if (digestOfText(after) !== change.after) {
    const message = `The record of the change to ${change.path} is damaged. Change the file by hand.`;
    throw new Refusal("execution_failed", "receipt_unreadable", message);
  }
  return { before, after };
}

function currentContent(root: string, path: string): string | undefined {
  try {
    const file = readSourceFile(root, path);
    return file.path === path ? file.content : undefined;
  } catch {
    return undefined;
  }
}

function spliced(content: string, splices: Splice[]): string {
  let result = "";
  let copied = 0;
  for (const { at, removed, inserted } of splices) {
    result += content.slice(copied, at) + inserted;
    copied = at + removed.length;
  }
  return result + content.slice(copied);
}
