/** What a rename plans to do. */
import type { FileLine } from "../../../base/line-map.ts";
import type { Span } from "../../../base/spans.ts";

/** A place that may mean the symbol or depend on its name. It is left alone. */
export interface Possible extends FileLine {
  /** What may read the name there, as a sentence. A use that the resolver could not bind has none. */
  reason?: string;
}

/** A replacement, in the offsets of `CodeSymbol`. */
export interface Renaming extends FileLine, Span {
  text: string;
  /** Where in `text` the new name stands. */
  nameOffset: number;
  isDeclaration: boolean;
  isUse: boolean;
}

export interface RenamePlan {
  /** Why the rename cannot be done, and what to do instead. */
  refusal?: string;
  /** They do not overlap. */
  edits: Renaming[];
  possible: Possible[];
  /** The new paths of edited files that are named after the symbol. */
  moves: ReadonlyMap<string, string>;
  /** The ids of the other declarations that take the new name. */
  together: string[];
}
