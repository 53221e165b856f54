/** Sorts the symbols of two versions into added, removed, modified, renamed and moved. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Declaration } from "./declarations.ts";
import { codeOf } from "./pair-symbols.ts";

export interface Succession {
  old: CodeSymbol;
  now: CodeSymbol;
}

/** Symbols are the head's, but for the removed ones. No list holds a file's own node, except `topLevel`. */
export interface SymbolChanges {
  added: CodeSymbol[];
  removed: CodeSymbol[];
  /** Their own code differs, not counting that of members. A renamed or moved symbol is here only if it does too. */
  modified: CodeSymbol[];
  renamed: Succession[];
  /** To another file or container, under the same name. Members that went along with theirs are not listed. */
  moved: Succession[];
  /** Files whose code outside any symbol differs, such as imports or the callbacks of tests. */
  topLevel: CodeSymbol[];
}

type Pairs = ReadonlyMap<Declaration, Declaration>;

export function symbolChanges(
  before: Declaration[],
  after: Declaration[],
  successors: Pairs,
  predecessors: Pairs,
): SymbolChanges {
  const removed = before
    .filter((old) => !successors.has(old) && old.symbol.kind !== "file")
    .map(({ symbol }) => symbol);
  const changes: SymbolChanges = { added: [], removed, modified: [], renamed: [], moved: [], topLevel: [] };
  for (const later of after) {
    const earlier = predecessors.get(later);
    const now = later.symbol;
    if (now.kind === "file") {
      if (codeOf(later) !== (earlier ? codeOf(earlier) : "")) changes.topLevel.push(now);
    } else if (earlier) {
      const old = earlier.symbol;
      const wentAlong = earlier.parent ? successors.get(earlier.parent) === later.parent : old.parent === now.parent;
      if (old.name !== now.name && now.name !== later.parent?.symbol.name) changes.renamed.push({ old, now });
      else if (!wentAlong) changes.moved.push({ old, now });
      if (codeOf(earlier) !== codeOf(later) || old.exported !== now.exported) changes.modified.push(now);
    } else changes.added.push(now);
  }
  return changes;
}
