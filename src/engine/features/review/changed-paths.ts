/** Which files differ between two versions, and what each version holds in place of the files on disk. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { digest } from "../../base/digest.ts";
import { LIMITS } from "../../base/limits.ts";
import { compareText } from "../../base/order.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Git } from "../../git/repository.ts";
import { isThere } from "../../index/scan/looked-at.ts";
import { decode, readRegularFile } from "../../index/scan/read-file.ts";
import { groupsSteeredBy, languageOf } from "../../languages/registry.ts";
import type { Project, SkippedFile } from "../../model/project.ts";
import { kindOf } from "../coverage/file-kinds.ts";
import { filteredAmong, isOnDisk, withIdOf } from "./blob-ids.ts";
import { contentsIn, type Tree, treeOf } from "./trees.ts";
import type { Overlay, Range } from "./versions.ts";

export const MAX_CHANGED_FILES = 5000;
const TOO_LARGE = "is too large to index";
const FILTERED = "is rewritten by a git filter, which was not run, so it may differ less than is told";
const CLOSED = "is a submodule that changed, and is not checked out with both commits";

export interface ChangedPaths {
  /** Sorted. A version that lacks a file has no content for it. */
  files: { path: string; before?: Uint8Array; after?: Uint8Array }[];
  /** What turns the files on disk into the head. */
  head: Overlay;
  /** Differences that cannot be looked into. */
  notCompared: SkippedFile[];
}

/** Asking git for a file's attributes costs a process, and the answer holds while the file and the commit do. */
const unfiltered = new LRUCache<string, true>({ max: MAX_CHANGED_FILES });

/** With `only`, every other file is taken as it is on disk. */
export async function changedPaths(
  project: Project,
  git: Git,
  range: Pick<Range, "base" | "head">,
  only?: ReadonlySet<string>,
): Promise<ChangedPaths> {
  const [base, head] = await Promise.all([treeOf(git, range.base), treeOf(git, range.head)]);
  const saved: Overlay = range.base.saved ?? new Map();
  const savedInHead: Overlay = range.head.saved ?? new Map();
  const isSaved = (path: string) => saved.has(path) || savedInHead.has(path);
  const headIsDisk = range.head.kind === "disk";
  const onDisk = new Set(project.allPaths);
  const absent = new Set(project.absent.map(({ path }) => path));
  const closed = [...new Set([...base.closed.keys(), ...head.closed.keys()])];
  // A tracked file that exists and is not the project's was left out on purpose, as vendored code is.
  const isCompared = (path: string) =>
    (isParsed(project, path) || kindOf(path) !== "inert") &&
    !absent.has(path) &&
    !closed.some((folder) => path.startsWith(`${folder}/`)) &&
    (onDisk.has(path) || !isThere(join(project.root, path)));
  const listed = [onDisk, base.files, head.files, saved, savedInHead];
  const all = [...(only ?? new Set(listed.flatMap((paths) => [...paths.keys()])))];
  const unlikeDisk = ({ files }: Tree, path: string) => {
    const id = files.get(path);
    return id === undefined ? onDisk.has(path) : !onDisk.has(path) || !isOnDisk(project, path, id);
  };
  const differs = (path: string) => base.files.get(path) !== head.files.get(path);
  const mayDiffer = (path: string) => isSaved(path) || (headIsDisk ? unlikeDisk(base, path) : differs(path));
  const suspects = all.filter((path) => mayDiffer(path) && isCompared(path));

  const keyOf = (path: string) => `${base.files.get(path)} ${project.root}/${path}`;
  const rewritable = headIsDisk ? suspects.filter((path) => base.files.has(path) && onDisk.has(path)) : [];
  const asked = rewritable.filter((path) => !saved.has(path) && !unfiltered.has(keyOf(path)));
  const filtered = await filteredAmong(git, asked);
  for (const path of asked) if (!filtered.has(path)) unfiltered.set(keyOf(path), true);
  const paths = suspects.filter((path) => !filtered.get(path) || filtered.get(path) !== base.files.get(path));

  const isReplaced = (path: string) => {
    const content = savedInHead.get(path);
    return savedInHead.has(path) ? project.hashOf(path) !== (content ? digest(content) : "") : unlikeDisk(head, path);
  };
  const replaced = headIsDisk
    ? []
    : all.filter((path) => isParsed(project, path) && isReplaced(path) && isCompared(path));
  if (new Set([...paths, ...replaced].filter((path) => isParsed(project, path))).size > MAX_CHANGED_FILES) {
    const message = `These versions differ from the files on disk in over ${MAX_CHANGED_FILES} files, which is the limit. Compare nearer versions, or check one of them out.`;
    throw new Refusal("unsupported", "change_too_large", message);
  }
  const committed = paths.filter((path) => !saved.has(path));
  const inBase = await contentsIn(git, base, committed);
  const committedInHead = [...new Set([...paths, ...replaced])].filter((path) => !savedInHead.has(path));
  const inHead = headIsDisk
    ? contentsOnDisk(project, paths, onDisk)
    : new Map([...(await contentsIn(git, head, committedInHead)), ...savedInHead]);

  const files: ChangedPaths["files"] = [];
  const notCompared = only ? [] : project.absent.filter(({ path }) => !headIsDisk && differs(path));
  for (const path of paths.sort(compareText)) {
    const after = inHead.get(path);
    const blob = inBase.get(path);
    const before = saved.has(path) ? saved.get(path) : blob && after ? withIdOf(decode(after), blob) : blob;
    const lacksBefore = !before && !saved.has(path) && base.files.has(path);
    const lacksAfter = !after && !savedInHead.has(path) && (headIsDisk ? onDisk : head.files).has(path);
    if (lacksBefore || lacksAfter) notCompared.push({ path, reason: TOO_LARGE });
    else if (before && after ? Buffer.compare(before, after) !== 0 : before || after)
      files.push({ path, before, after });
    if (filtered.has(path)) notCompared.push({ path, reason: FILTERED });
  }
  const commitOf = (tree: Tree, folder: string) => tree.closed.get(folder) ?? tree.opened.get(folder);
  const hasMoved = (folder: string) =>
    headIsDisk ? isThere(join(project.root, folder, ".git")) : commitOf(base, folder) !== commitOf(head, folder);
  for (const path of only ? [] : closed.filter(hasMoved)) notCompared.push({ path, reason: CLOSED });
  return { files, head: new Map(replaced.map((path) => [path, inHead.get(path)])), notCompared };
}

export const isParsed = (project: Project, path: string): boolean =>
  project.files.has(path) || languageOf(path) !== undefined || groupsSteeredBy(path).length > 0;

/** One that is too large, or cannot be read, is left out. */
function contentsOnDisk(project: Project, paths: string[], onDisk: ReadonlySet<string>): Map<string, Uint8Array> {
  const contents = new Map<string, Uint8Array>();
  for (const path of paths.filter((each) => onDisk.has(each))) {
    try {
      const file = join(project.root, path);
      if (statSync(file).size <= LIMITS.fileBytes) contents.set(path, readRegularFile(file));
    } catch {
      // It is named among what was not compared.
    }
  }
  return contents;
}
