/** Compares two states of the project: which symbols differ, and what that newly breaks. */
import { LRUCache } from "lru-cache";
import { digest } from "../../base/digest.ts";
import { untilIdle } from "../../base/idle.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Git } from "../../git/repository.ts";
import type { Project, SkippedFile } from "../../model/project.ts";
import type { Break } from "./break.ts";
import { changeBetween } from "./change.ts";
import { changedKeys } from "./changed-keys.ts";
import { type ChangedPaths, changedPaths, isParsed } from "./changed-paths.ts";
import { breaksOf } from "./finders/index.ts";
import type { SymbolChanges } from "./symbol-changes.ts";
import { type Range, uncommitted } from "./versions.ts";

export interface Comparison extends SymbolChanges {
  title: string;
  /** Every file that differs, and was compared. */
  files: string[];
  /** Those of `files` that hold no symbols of code in either version: settings, documents, templates. */
  otherFiles: string[];
  /** The lines that only one version of a file has. */
  editedLines: string[];
  breaking: Break[];
  /** What differs and could not be looked into, or only in part. */
  notCompared: SkippedFile[];
}

export interface CompareOptions {
  /** Compares only these files. */
  only?: Iterable<string>;
  /** Leaves `breaking` empty, which spares opening the base. */
  symbolsOnly?: boolean;
}

const recent = untilIdle(new LRUCache<string, Omit<Comparison, "title">>({ max: 4 }));

/** The breaks that `head` has and `base` had not, the certain ones first. */
export const newBreaks = async (
  project: Project,
  git: Git,
  range: Pick<Range, "base" | "head">,
  only?: string[],
): Promise<Break[]> => (await compareVersions(project, git, { ...range, title: "" }, { only })).breaking;

/** Compares two versions by symbol. It changes neither the files nor git's index. */
export const compareVersions = (
  project: Project,
  git: Git,
  range: Range,
  options?: CompareOptions,
): Promise<Comparison> => withComparison(project, git, range, (comparison) => comparison, options);

/** Like `compareVersions`, and lets `work` ask the head's graph, which is of no use after it returns. */
export async function withComparison<Result>(
  project: Project,
  git: Git,
  range: Range,
  work: (comparison: Comparison, head: Project) => Result | Promise<Result>,
  { only, symbolsOnly = false }: CompareOptions = {},
): Promise<Result> {
  const changed = await changedPaths(project, git, range, only && new Set(only));
  async function inHead(head: Project): Promise<Result> {
    const contents = changed.files.map(({ path, before, after }) => [
      path,
      before && digest(before),
      after && digest(after),
    ]);
    const key = digest(JSON.stringify([head.root, head.generation, symbolsOnly, contents, changed.notCompared]));
    const comparison = recent.get(key) ?? (await compare(changed, head, symbolsOnly));
    recent.set(key, comparison);
    return work({ ...comparison, title: range.title }, head);
  }
  return changed.head.size > 0 && changed.files.length > 0 ? project.asIf(changed.head, inHead) : inHead(project);
}

async function compare(changed: ChangedPaths, head: Project, symbolsOnly: boolean): Promise<Omit<Comparison, "title">> {
  const change = await changeBetween(changed.files);
  const parsed = changed.files.filter(({ path }) => isParsed(head, path));
  const base = new Map([...changed.head, ...parsed.map(({ path, before }) => [path, before] as const)]);
  const breaking = symbolsOnly ? [] : await breaksOf(change, head, (work) => head.asIf(base, work));

  const skipped = new Map(head.skipped.flatMap((file) => (change.files.has(file.path) ? [[file.path, file]] : [])));
  const otherFiles: string[] = [];
  for (const { path, before, after } of change.files.values()) {
    if (skipped.has(path)) continue;
    if (before?.isUnread && after) skipped.set(path, { path, reason: "could not be parsed in the old version" });
    else if (!before?.declarations.size && !after?.declarations.size) otherFiles.push(path);
    // A deleted template or script has no symbol that could be listed as removed.
    else if (!after && before?.declarations.size === 1) otherFiles.push(path);
  }
  const notCompared = [...changed.notCompared, ...skipped.values()];
  const modified = [...change.symbols.modified, ...(await changedKeys(change, head))];
  const editedLines = [...change.files.values()].flatMap(({ before, after }) => [
    ...linesOf(before?.text).symmetricDifference(linesOf(after?.text)),
  ]);
  const files = [...change.files.keys()];
  return { ...change.symbols, modified, files, otherFiles, editedLines, breaking, notCompared };
}

const linesOf = (text = "") => new Set(text.split("\n").map((line) => line.trim()));

const NO_CHANGES = { added: [], removed: [], modified: [], renamed: [], moved: [], topLevel: [] };

/** How `paths` differ from HEAD, for tools that also work without git. `problem` says why git could not tell. */
export async function uncommittedIn(
  project: Project,
  git: Git,
  paths: readonly string[],
  symbolsOnly = false,
): Promise<{ comparison: Comparison; problem?: string }> {
  const unchanged = {
    ...NO_CHANGES,
    title: "Uncommitted work",
    files: [],
    otherFiles: [],
    editedLines: [],
    breaking: [],
    notCompared: [],
  };
  try {
    if (paths.length === 0) return { comparison: unchanged };
    return { comparison: await compareVersions(project, git, await uncommitted(git), { only: paths, symbolsOnly }) };
  } catch (error) {
    if (!(error instanceof Refusal) || !/^(git_|no_repository|change_too_large)/.test(error.code)) throw error;
    return { comparison: unchanged, problem: error.message };
  }
}
