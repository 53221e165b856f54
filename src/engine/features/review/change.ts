/** A difference between two versions, as the finders see it. */
import { decode } from "../../index/scan/read-file.ts";
import type { ChangedPaths } from "./changed-paths.ts";
import type { Declaration } from "./declarations.ts";
import { pairSymbols } from "./pair-symbols.ts";
import type { Source } from "./source.ts";
import { Sources } from "./sources.ts";
import { type SymbolChanges, symbolChanges } from "./symbol-changes.ts";

/** A version that lacks the file has no source. */
export interface ChangedFile {
  path: string;
  before?: Source;
  after?: Source;
}

export interface Change {
  /** By path, sorted. */
  files: ReadonlyMap<string, ChangedFile>;
  symbols: SymbolChanges;
  /** The declarations of the changed files in each version, by id. */
  before: ReadonlyMap<string, Declaration>;
  after: ReadonlyMap<string, Declaration>;
  /** What each old declaration became, and the other way round. */
  successors: ReadonlyMap<Declaration, Declaration>;
  predecessors: ReadonlyMap<Declaration, Declaration>;
  /** The files that the new version's parser reads less well. What seems to be gone from them may only be hidden. */
  damaged: ReadonlySet<string>;
  /** Reads the other files. */
  sources: Sources;
}

export async function changeBetween(contents: ChangedPaths["files"]): Promise<Change> {
  const sources = new Sources();
  const files = new Map<string, ChangedFile>();
  for (const { path, before: old, after: now } of contents) {
    const before = old && (await sources.ofText(path, decode(old)));
    files.set(path, { path, before, after: now && (await sources.ofText(path, decode(now), before)) });
  }
  // A file that one version cannot read would seem to have lost or gained all that it holds.
  const readable = [...files.values()].filter((file) => !file.before?.isUnread && !isBroken(file));
  const before = readable.flatMap((file) => [...(file.before?.declarations.values() ?? [])]);
  const after = readable.flatMap((file) => [...(file.after?.declarations.values() ?? [])]);
  const successors = pairSymbols(before, after);
  const predecessors = new Map([...successors].map(([old, now]) => [now, old]));
  const byId = (declarations: Declaration[]) => new Map(declarations.map((each) => [each.symbol.id, each]));
  const isDamaged = (file: ChangedFile) =>
    isBroken(file) || (file.after?.fault?.count ?? 0) > (file.before?.fault?.count ?? 0);
  return {
    files,
    sources,
    symbols: symbolChanges(before, after, successors, predecessors),
    before: byId(before),
    after: byId(after),
    successors,
    predecessors,
    damaged: new Set([...files.values()].filter(isDamaged).map(({ path }) => path)),
  };
}

const isBroken = ({ before, after }: ChangedFile): boolean =>
  after?.isUnread === true || (after?.fault?.certain === true && !before?.fault?.certain);
