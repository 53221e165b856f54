import { existsSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../../base/order.ts";
import { Refusal } from "../../base/refusal.ts";
import { Git } from "../../git/repository.ts";
import { groupsSteeredBy, languageOf } from "../../languages/registry.ts";
import type { Project } from "../../model/project.ts";
import { kindOf } from "../coverage/file-kinds.ts";
import { isOnDisk } from "./blob-ids.ts";
import type { Range, Version } from "./versions.ts";

export const MAX_CHANGED_FILES = 5000;
const SUBMODULE = "160000";
const LINK = "120000";

/** Object ids by path. */
interface Tree {
  files: Map<string, string>;
  submodules: Map<string, string>;
}

/** What turns the files on disk into a version, as `Project.asIf` takes it. */
export type Overlay = Map<string, Uint8Array | undefined>;

export interface ChangedPaths {
  paths: string[];
  base: Overlay;
  head: Overlay;
  /** Differences that cannot be looked into. */
  notCompared: { path: string; reason: string }[];
}

async function treeOf(git: Git, version: Version): Promise<Tree> {
  const tree: Tree = { files: new Map(), submodules: new Map() };
  if (version.kind === "nothing") return tree;
  const isCommit = version.kind === "commit";
  // `100644 blob <id>\tpath` from a commit, and `100644 <id> 0\tpath` from the index.
  for (const entry of await git.list(isCommit ? ["ls-tree", "-r", "-z", version.id] : ["ls-files", "--stage", "-z"])) {
    const tab = entry.indexOf("\t");
    const [mode, second = "", third = ""] = entry.slice(0, tab).split(" ");
    if (version.kind === "staged" && third !== "0") {
      throw new Refusal(
        "conflict",
        "unmerged",
        `${entry.slice(tab + 1)} has a merge conflict. Resolve and stage it, or leave staged_only out.`,
      );
    }
    if (mode !== LINK)
      (mode === SUBMODULE ? tree.submodules : tree.files).set(entry.slice(tab + 1), isCommit ? third : second);
  }
  return tree;
}

/** The files that differ between two versions. With `only`, every other file is taken as it is on disk. */
export async function changedPaths(
  project: Project,
  git: Git,
  range: Range,
  only?: ReadonlySet<string>,
): Promise<ChangedPaths> {
  const [base, head] = await Promise.all([treeOf(git, range.base), treeOf(git, range.head)]);
  const headIsDisk = range.head.kind === "disk";
  const onDisk = new Set(project.allPaths);
  const absent = new Set(project.absent.map(({ path }) => path));
  const submodules = [...new Set([...base.submodules.keys(), ...head.submodules.keys()])];
  const isParsed = (path: string) =>
    project.files.has(path) || languageOf(path) !== undefined || groupsSteeredBy(path).length > 0;
  // A tracked file that exists and is not the project's was left out on purpose, as vendored code is.
  const isCompared = (path: string) =>
    (isParsed(path) || kindOf(path) !== "inert") &&
    !absent.has(path) &&
    !submodules.some((folder) => path.startsWith(`${folder}/`)) &&
    (onDisk.has(path) || !existsSync(join(project.root, path)));
  const all = [...(only ?? new Set([...onDisk, ...base.files.keys(), ...head.files.keys()]))].filter(isCompared);

  function unlikeDisk({ files }: Tree, candidates: string[]): string[] {
    return candidates.filter((path) => {
      const id = files.get(path);
      return id === undefined ? onDisk.has(path) : !onDisk.has(path) || !isOnDisk(project, path, id);
    });
  }
  const differs = (path: string) => base.files.get(path) !== head.files.get(path);
  const paths = (headIsDisk ? unlikeDisk(base, all) : all.filter(differs)).sort(compareText);
  const [inBase, inHead] = headIsDisk
    ? [paths.filter(isParsed), []]
    : [base, head].map((tree) => unlikeDisk(tree, all.filter(isParsed)));
  const needed = [
    ...(inBase ?? []).map((path) => base.files.get(path)),
    ...(inHead ?? []).map((path) => head.files.get(path)),
  ];
  const ids = [...new Set(needed.flatMap((id) => id ?? []))];
  if (ids.length > MAX_CHANGED_FILES) {
    const message = `These versions differ from the files on disk in over ${MAX_CHANGED_FILES} files, which is the limit. Compare nearer versions, or check one of them out.`;
    throw new Refusal("unsupported", "change_too_large", message);
  }
  const blobs = await git.blobs(ids);
  const overlayOf = ({ files }: Tree, own: string[] = []): Overlay =>
    new Map(own.map((path) => [path, blobs.get(files.get(path) ?? "")]));

  const isTooLarge = (path: string) =>
    [base, head].some(({ files }) => ids.includes(files.get(path) ?? "") && !blobs.has(files.get(path) ?? ""));
  const tooLarge = new Set(blobs.size < ids.length ? paths.filter(isTooLarge) : []);
  const notCompared = [
    ...[...tooLarge].map((path) => ({ path, reason: "is too large to index" })),
    ...(only ? [] : project.absent.filter(({ path }) => differs(path))),
    ...(only ? [] : await changedSubmodules(project, submodules, base, head, headIsDisk)),
  ];
  return {
    paths: paths.filter((path) => !tooLarge.has(path)),
    base: overlayOf(base, inBase),
    head: overlayOf(head, inHead),
    notCompared,
  };
}

async function changedSubmodules(project: Project, folders: string[], base: Tree, head: Tree, headIsDisk: boolean) {
  async function hasChanged(folder: string): Promise<boolean> {
    const id = base.submodules.get(folder);
    if (!id || id !== head.submodules.get(folder)) return true;
    if (!headIsDisk || !existsSync(join(project.root, folder, ".git"))) return false;
    const recorded = await treeOf(new Git(join(project.root, folder)), { kind: "commit", id }).catch(() => undefined);
    const present = [...project.files.keys()].filter((path) => path.startsWith(`${folder}/`));
    const isEdited = (path: string) =>
      !isOnDisk(project, path, recorded?.files.get(path.slice(folder.length + 1)) ?? "");
    return (
      !recorded ||
      present.some(isEdited) ||
      recorded.files.keys().some((path) => !existsSync(join(project.root, folder, path)))
    );
  }
  const changed: { path: string; reason: string }[] = [];
  for (const path of folders) {
    if (await hasChanged(path))
      changed.push({ path, reason: "is a submodule that changed; review it as a project of its own" });
  }
  return changed;
}
