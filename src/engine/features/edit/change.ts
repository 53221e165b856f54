/** A change to one file, in a form that can be checked, applied and undone. */
import { Refusal } from "../../base/refusal.ts";
import { digestOf, digestOfText } from "./digest.ts";
import { endsLinesWithCr, readOrBegin, type SourceFile } from "./source-file.ts";

/** In place of a digest: there is no such file. */
export const ABSENT = "absent";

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
  /** A file is moved by creating one and deleting another. Each names the other here. */
  twin?: string;
}

export function changeOf(file: SourceFile, replacements: Replacement[]): FileChange {
  const { path, content, text } = file;
  const ended = endsLinesWithCr(file) ? (lines: string) => lines.replace(/\r?\n/g, "\r") : (lines: string) => lines;
  const markLength = content.length - text.length;
  const splices = replacements
    .toSorted((left, right) => left.start - right.start || left.end - right.end)
    .map(({ start, end, text: inserted }) => ({
      at: start + markLength,
      removed: content.slice(start + markLength, end + markLength),
      inserted: ended(inserted),
    }));
  const changed = spliced(content, splices);
  if (changed === content) {
    throw new Refusal("invalid_request", "no_change", `The edit would leave ${path} as it is. Give text that differs.`);
  }
  if (!changed.isWellFormed()) {
    const message = `The edit would leave half of a character in ${path}. Give whole characters.`;
    throw new Refusal("invalid_request", "broken_character", message);
  }
  return { path, before: digestOfFile(file), after: digestOfText(changed), splices };
}

/** The changes that put a file, with its replacements made, at the free path `to`. */
export function moveOf(file: SourceFile, replacements: Replacement[], to: string): FileChange[] {
  const { path, before, after, splices } = changeOf(file, replacements);
  const inserted = spliced(file.content, splices);
  return [
    { path: to, before: ABSENT, after, splices: [{ at: 0, removed: "", inserted }], twin: path },
    { path, before, after: ABSENT, splices: [{ at: 0, removed: file.content, inserted: "" }], twin: to },
  ];
}

const digestOfFile = ({ content, isNew }: SourceFile): string => (isNew ? ABSENT : digestOfText(content));

export function inverseOf({ before, after, splices, ...rest }: FileChange): FileChange {
  let growth = 0;
  const inverted = splices.map(({ at, removed, inserted }) => {
    const splice = { at: at + growth, removed: inserted, inserted: removed };
    growth += inserted.length - removed.length;
    return splice;
  });
  return { ...rest, before: after, after: before, splices: inverted };
}

/** Binds what each file holds and what it will hold, so that only the previewed change can be applied. */
export const expectedStateOf = (changes: FileChange[]): string =>
  digestOf(changes.map(({ path, before, after }) => [path, before, after]));

export const committedStateOf = (changes: FileChange[]): string =>
  digestOf(changes.map(({ path, after }) => [path, after]));

export const pathsOf = (changes: FileChange[]): string[] => changes.map(({ path }) => path);

/** Which version is on disk. A file that has become a link is `other` too. */
export function versionOf(root: string, change: FileChange): "before" | "after" | "other" {
  const file = currentFile(root, change.path);
  const digest = file && digestOfFile(file);
  if (digest === change.before) return "before";
  return digest === change.after ? "after" : "other";
}

/** Both versions in full, an absent one as empty. Refuses unless the file on disk is the first. */
export function contentsOf(root: string, change: FileChange): { before: string; after: string } {
  const file = currentFile(root, change.path);
  if (!file || digestOfFile(file) !== change.before) {
    throw new Refusal("stale", "stale_state", `${change.path} changed during the call. Preview the edit again.`);
  }
  const before = file.content;
  const after = spliced(before, change.splices);
  if (change.after !== ABSENT && digestOfText(after) !== change.after) {
    const message = `The record of the change to ${change.path} is damaged. Change the file by hand.`;
    throw new Refusal("execution_failed", "receipt_unreadable", message);
  }
  return { before, after };
}

/** What `Project.asIf` needs to show the project after these changes. */
export function contentsAfter(root: string, changes: FileChange[]): Map<string, Uint8Array | undefined> {
  const bytesOf = (change: FileChange) =>
    change.after === ABSENT ? undefined : Buffer.from(contentsOf(root, change).after);
  return new Map(changes.map((change) => [change.path, bytesOf(change)]));
}

function currentFile(root: string, path: string): SourceFile | undefined {
  try {
    const file = readOrBegin(root, path);
    return file.path === path ? file : undefined;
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
