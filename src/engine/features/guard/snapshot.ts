/** The project's files at one moment: a commit, and the texts that differ from it. Taking one needs no index. */
import { existsSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Checkout, findCheckout } from "../../../workspace/checkout.ts";
import { LIMITS } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { MISSING, stampAt } from "../../base/stamp.ts";
import type { Git } from "../../git/repository.ts";
import { readRegularFile } from "../../index/scan/read-file.ts";
import type { Scan } from "../../index/scan/scan.ts";
import { kindOf } from "../coverage/file-kinds.ts";
import { isBlob, notedBlobs } from "../review/blob-ids.ts";
import { MAX_CHANGED_FILES } from "../review/changed-paths.ts";
import { treeOf } from "../review/trees.ts";
import { headOf, type Overlay, type Version } from "../review/versions.ts";
import { type GitMarks, hasGitMoved, hasMarkAfter, marksOf } from "./git-moves.ts";

export interface Snapshot {
  version: Version & { saved: Overlay };
  /** Of every file that a comparison would read. An empty one vouches for nothing. */
  stamps: ReadonlyMap<string, string>;
  /** The folders of the commit's submodules. */
  submodules: string[];
  /** Of the repository and of each submodule. None if git was at work while it was taken. */
  marks: GitMarks[];
}

type Files = Pick<Snapshot, "version" | "stamps">;

export interface Look {
  git: Git;
  scan: Scan;
  /** What was written after this time is left as it was before. */
  until?: number;
}

/** More files than this are not one message's edits. */
const MAX_FILES_AT_ONCE = 1000;

const stampsByScan = new WeakMap<Scan, Map<string, string>>();

/** `isGitsWork` says that git changed files since `earlier`. */
export async function takeSnapshot(look: Look, earlier?: Snapshot): Promise<{ now: Snapshot; isGitsWork: boolean }> {
  const { git, scan, until } = look;
  const checkout = checkoutOf(git.root);
  const marksWith = (submodules: string[]) => {
    const inner = submodules.map((folder) => join(git.root, folder)).filter((folder) => existsSync(folder));
    return [checkout, ...inner.flatMap((folder) => findCheckout(folder) ?? [])].map(marksOf);
  };
  const marks = marksWith(earlier?.submodules ?? []);
  const stamps = stampsOf(git.root, scan);
  const isGitsWork = earlier !== undefined && marks.some((now, index) => hasGitMoved(earlier.marks[index], now));
  const changed = earlier ? changedSince(earlier, stamps) : [];
  const head = !earlier || isGitsWork ? await headOf(git) : earlier.version;
  const goesOn = earlier && isSameCommit(head, earlier.version) && changed.length <= MAX_FILES_AT_ONCE;
  const taken = goesOn
    ? { ...withFiles(earlier.version, changed, stamps, look), submodules: earlier.submodules, marks }
    : await fromCommit(stamps, look).then((files) => ({ ...files, marks: marksWith(files.submodules) }));
  const isLate = until !== undefined && taken.marks.some((each) => hasMarkAfter(each, until));
  return { now: isLate ? { ...taken, marks: [] } : taken, isGitsWork };
}

export const isSameCommit = (a: Version, b: Version): boolean =>
  a.kind === "commit" && b.kind === "commit" ? a.id === b.id : a.kind === b.kind;

/** The files that two versions of one commit do not share. */
export function differingPaths({ saved: a }: Snapshot["version"], { saved: b }: Snapshot["version"]): string[] {
  if (a === b) return [];
  return [...new Set([...a.keys(), ...b.keys()])].filter(
    (path) => a.has(path) !== b.has(path) || !isSameContent(a.get(path), b.get(path)),
  );
}

const isSameContent = (a?: Uint8Array, b?: Uint8Array): boolean => a === b || (!!a && !!b && !Buffer.compare(a, b));

export function stampsOf(root: string, scan: Scan): ReadonlyMap<string, string> {
  const known = stampsByScan.get(scan);
  if (known) return known;
  const stamps = new Map<string, string>();
  for (const path of scan.listing.allPaths) {
    const stamp = scan.files.get(path)?.stamp ?? (kindOf(path) === "inert" ? undefined : stampAt(join(root, path)));
    if (stamp !== undefined && stamp !== MISSING) stamps.set(path, stamp);
  }
  stampsByScan.set(scan, stamps);
  return stamps;
}

/** The files that may have been written, added or removed since. */
export function changedSince({ stamps: earlier }: Snapshot, stamps: Snapshot["stamps"]): string[] {
  const changed: string[] = [];
  for (const [path, stamp] of stamps) if (!stamp || stamp !== earlier.get(path)) changed.push(path);
  if (earlier !== stamps) for (const path of earlier.keys()) if (!stamps.has(path)) changed.push(path);
  return changed;
}

function checkoutOf(root: string): Checkout {
  const checkout = findCheckout(root);
  if (checkout?.root === root) return checkout;
  throw new Refusal("unsupported", "no_repository", `${root} is no git worktree, so it has no earlier version.`);
}

async function fromCommit(stamps: Snapshot["stamps"], look: Look): Promise<Omit<Snapshot, "marks">> {
  const { git } = look;
  const head = await headOf(git);
  const [{ files, opened, closed }, noted] = await Promise.all([treeOf(git, head), notedBlobs(git)]);
  const isCommitted = (path: string, id = files.get(path)) =>
    id !== undefined && (noted(path) === id || isBlob(join(git.root, path), id));
  const uncommitted = [...stamps.keys()].filter((path) => !isCommitted(path));
  if (uncommitted.length > MAX_CHANGED_FILES) {
    const message = `Over ${MAX_CHANGED_FILES} files differ from HEAD. Commit or ignore them.`;
    throw new Refusal("unsupported", "change_too_large", message);
  }
  const removed = [...files.keys()].filter((path) => !stamps.has(path) && !existsSync(join(git.root, path)));
  const taken = withFiles({ ...head, saved: new Map() }, [...uncommitted, ...removed], stamps, look);
  return { ...taken, submodules: [...opened.keys(), ...closed.keys()] };
}

function withFiles(version: Snapshot["version"], paths: string[], stamps: Snapshot["stamps"], look: Look): Files {
  if (paths.length === 0) return { version, stamps };
  const saved = new Map(version.saved);
  const unread: [string, string][] = [];
  for (const path of paths) {
    const file = join(look.git.root, path);
    try {
      if (stamps.has(path) && lstatSync(file).size > LIMITS.fileBytes) continue;
      const content = stamps.has(path) ? readRegularFile(file) : undefined;
      if (look.until && writtenAt(file) > look.until) unread.push([path, ""]);
      else saved.set(path, content);
    } catch {
      unread.push([path, ""]);
    }
  }
  return { version: { ...version, saved }, stamps: unread.length > 0 ? new Map([...stamps, ...unread]) : stamps };
}

/** For a file that is gone, its folder tells. */
const writtenAt = (file: string): number =>
  lstatSync(file, { throwIfNoEntry: false })?.ctimeMs ?? writtenAt(dirname(file));
