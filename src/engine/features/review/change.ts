/** A difference between two versions, as the finders see it. */
import type { Source } from "./source.ts";
import type { SymbolChanges } from "./symbol-changes.ts";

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
}
