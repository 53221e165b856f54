import type { CodeSymbol } from "../../model/graph.ts";
import type { Question, Trace } from "./trace.ts";

export interface OpenFile<Facts = unknown> {
  path: string;
  /** Its descriptor's name, which tells apart the languages of one link group. */
  language: string;
  /** Shared between linkers: never change them. */
  readonly facts: Facts;
  readonly symbols: readonly CodeSymbol[];
}

/**
 * A linker's only view of the project. Every question is recorded for the file being linked, misses included, and a
 * change relinks the files whose questions it answers differently. Lists are sorted, and the root folder is `.`.
 * A source is an indexed file of the linker's group.
 */
export interface Lookups<Facts = unknown> {
  isSource(path: string): boolean;
  /** Whether this is an indexed file of any language, or a manifest. */
  exists(path: string): boolean;
  /** Whether a source lies in the folder, at any depth. */
  hasFolder(folder: string): boolean;
  /** The sources directly in a folder. */
  sourcesIn(folder: string): readonly string[];
  /** The indexed files and manifests that have this last part, such as `util.h`. */
  filesNamed(name: string): readonly string[];
  /** The manifests of the group's languages. */
  manifests(): readonly string[];
  /** The sources whose extraction `provides` this key. */
  providers(key: string): readonly string[];
  /** Whether `providers` has any. Unlike that, its answer survives the coming of one more. */
  isProvided(key: string): boolean;
  /** The text of an indexed file or manifest. Any change to it relinks the asker. */
  read(path: string): string | undefined;
  /** One of the `manifestParts` of a file. Only a change of that part relinks the asker. */
  part(path: string, key: string): unknown;
  /** The manifests in which that part has this value. */
  manifestsWith(key: string, value: string): readonly string[];
  /**
   * Whether the disk has `path`, with any ending: an ignored or compiled file is not indexed, yet can be imported.
   * A name such as `*.c` stands for any file with that ending.
   * No scan sees such files, so this may only decide whether an import is broken, and never an edge.
   */
  isOnDisk(path: string): boolean;

  /** Records only that the source exists. Before using any part of it, `ask` for that part. */
  open(path: string): OpenFile<Facts> | undefined;
  /** Records a dependency on what `Language.answers` gives for this file and key, or on its giving nothing. */
  ask(path: string, key: string): void;
  /** What `ask` would record, for a hot path that keeps it and calls `trace.add` itself. */
  question(path: string, key: string): Question;

  /** Where questions go now. A linker with memos of its own swaps it while it computes one, and adds that trace on each use. */
  trace: Trace;
  /** Remembers `compute` by its argument, and records its questions again at every use. */
  memo<Key = void, Value = unknown>(compute: (key: Key) => Value): (key: Key) => Value;

  /** The same project with these sources extracted anew, which lets a rename try its edits. `providers` stay as they were. */
  replacing(files: ReadonlyMap<string, Pick<OpenFile<Facts>, "facts" | "symbols">>): Lookups<Facts>;
  /** Every source. The asker is relinked whenever one comes or goes, so this is for renames and not for linking. */
  readonly paths: readonly string[];
}
