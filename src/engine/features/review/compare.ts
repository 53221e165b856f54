import { Refusal } from "../../base/refusal.ts";
import type { Git } from "../../git/repository.ts";
import { decode } from "../../index/scan/read-file.ts";
import type { Project, SkippedFile } from "../../model/project.ts";
import type { Break } from "./break.ts";
import { breaksAmong, precedentOf } from "./breaking.ts";
import { changedPaths, isParsed } from "./changed-paths.ts";
import { breaksOf } from "./finders/index.ts";
import { declarationsIn } from "./pair-symbols.ts";
import { type SymbolChanges, symbolChanges } from "./symbol-changes.ts";
import { tokensOf } from "./tokens.ts";
import { type Overlay, type Range, uncommitted } from "./versions.ts";

export interface Comparison extends SymbolChanges {
  title: string;
  /** Every file that differs, and was compared. */
  files: string[];
  /** Those of `files` that hold no symbols of code in either version: settings, documents, templates. */
  otherFiles: string[];
  breaking: Break[];
  /** What differs and could not be looked into, or only in part. */
  notCompared: SkippedFile[];
}

export interface CompareOptions {
  /** Compares only these files. */
  only?: Iterable<string>;
  /** Leaves `breaking` empty, which spares linking the base. */
  symbolsOnly?: boolean;
}

/** Compares two versions by symbol. It changes neither the files nor git's index. */
export const compareVersions = (
  project: Project,
  git: Git,
  range: Range,
  options?: CompareOptions,
): Promise<Comparison> => withComparison(project, git, range, (comparison) => comparison, options);

/** The breaks that `head` has and `base` had not, the certain ones first. `snapshotOf` gives a base that is no commit. */
export const newBreaks = async (project: Project, git: Git, range: Pick<Range, "base" | "head">): Promise<Break[]> =>
  (await compareVersions(project, git, { ...range, title: "" })).breaking;

/** Like `compareVersions`, and lets `work` ask the head's graph, which is of no use after it returns. */
export async function withComparison<Result>(
  project: Project,
  git: Git,
  range: Range,
  work: (comparison: Comparison, head: Project) => Result | Promise<Result>,
  { only, symbolsOnly }: CompareOptions = {},
): Promise<Result> {
  const found = await changedPaths(project, git, range, only && new Set(only));
  const parsed = found.files.filter(({ path }) => isParsed(project, path));
  const changed = {
    ...found,
    paths: found.files.map(({ path }) => path),
    base: new Map([...found.head, ...parsed.map(({ path, before }) => [path, before] as const)]),
  };
  const inVersion = <Value>(overlay: Overlay, read: (version: Project) => Value | Promise<Value>) =>
    overlay.size > 0 && changed.paths.length > 0 ? project.asIf(overlay, read) : read(project);
  const paths = new Set(changed.paths);
  const contentOf = (version: Project) => ({
    declarations: changed.paths.flatMap((path) => declarationsIn(version, path)),
    skipped: version.skipped.filter(({ path }) => paths.has(path)),
    unread: version.skipped.filter(({ path }) => paths.has(path) && !version.files.has(path)).map(({ path }) => path),
  });

  const head = await inVersion(changed.head, contentOf);
  const { base, changes, precedents, oldCode } = await inVersion(changed.base, async (version) => {
    const base = contentOf(version);
    // A file that one version cannot read would seem to have lost or gained all that it holds.
    const unread = new Set([...base.unread, ...head.unread]);
    const [before, after] = [base, head].map(({ declarations }) =>
      declarations.filter(({ symbol }) => !unread.has(symbol.file)),
    );
    const { changes, risks } = symbolChanges(before ?? [], after ?? []);
    const graph = risks.length > 0 && !symbolsOnly ? await version.graph() : undefined;
    const needsCode = graph && risks.some(({ kind }) => kind === "signature");
    const codeOf = (path: string) => (version.files.has(path) ? tokensOf(version.read(path)).join("\0") : "");
    return {
      base,
      changes,
      precedents: graph ? risks.map((risk) => precedentOf(version, graph, risk)) : [],
      oldCode: new Map(needsCode ? changed.paths.map((path) => [path, codeOf(path)]) : []),
    };
  });

  const withCode = new Set([...base.declarations, ...head.declarations].map(({ symbol }) => symbol.file));
  const skipped = new Map([...base.skipped, ...head.skipped].map((file) => [file.path, file]));
  return inVersion(changed.head, async (version) => {
    const edited = [...changes.added, ...changes.modified];
    const edits = { ids: new Set(edited.map(({ id }) => id)), files: paths, oldCode };
    const sourceOf = (content?: Uint8Array) => content && { text: decode(content) };
    const files = new Map(
      found.files.map(({ path, before, after }) => [path, { path, before: sourceOf(before), after: sourceOf(after) }]),
    );
    const others = symbolsOnly
      ? []
      : await breaksOf({ files, symbols: changes }, version, (work) => version.asIf(changed.base, work));
    const own = precedents.length > 0 ? breaksAmong(version, await version.graph(), precedents, edits) : [];
    const comparison: Comparison = {
      ...changes,
      title: range.title,
      files: changed.paths,
      otherFiles: changed.paths.filter((path) => !withCode.has(path) && !skipped.has(path)),
      breaking: [...own, ...others],
      notCompared: [...changed.notCompared, ...skipped.values()],
    };
    return work(comparison, version);
  });
}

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
