import type { CodeSymbol } from "../../model/graph.ts";
import { isRequiredMember, type Risk } from "./breaking.ts";
import { codeOf, type Declaration, pairSymbols } from "./pair-symbols.ts";
import { demandsOf } from "./signatures.ts";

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

export function symbolChanges(before: Declaration[], after: Declaration[]): { changes: SymbolChanges; risks: Risk[] } {
  const successors = pairSymbols(before, after);
  const predecessors = new Map([...successors].map(([old, now]) => [now, old]));
  const changes: SymbolChanges = { added: [], removed: [], modified: [], renamed: [], moved: [], topLevel: [] };
  const risks: Risk[] = [];

  for (const declaration of before.filter((old) => !successors.has(old) && old.symbol.kind !== "file")) {
    const { symbol, parent } = declaration;
    changes.removed.push(symbol);
    // What uses a removed class's members is told under the class.
    if (!parent || parent.symbol.kind === "file" || successors.has(parent))
      risks.push({ kind: "removed", old: symbol });
  }
  for (const declaration of after) {
    const [earlier, now] = [predecessors.get(declaration), declaration.symbol];
    if (now.kind === "file") {
      if (codeOf(declaration) !== (earlier ? codeOf(earlier) : "")) changes.topLevel.push(now);
    } else if (earlier) {
      compare(earlier, declaration);
    } else {
      changes.added.push(now);
      const owner = declaration.parent && predecessors.get(declaration.parent);
      if (owner && isRequiredMember(declaration)) risks.push({ kind: "member", old: owner.symbol, now });
    }
  }

  function compare(earlier: Declaration, later: Declaration): void {
    const pair = { old: earlier.symbol, now: later.symbol };
    const { old, now } = pair;
    const wentAlong = earlier.parent ? successors.get(earlier.parent) === later.parent : old.parent === now.parent;
    const isRenamed = old.name !== now.name && now.name !== later.parent?.symbol.name;
    const kind = isRenamed ? "renamed" : wentAlong ? undefined : "moved";
    if (kind) {
      changes[kind].push(pair);
      risks.push({ kind, ...pair });
    }
    const isHidden = old.exported && !now.exported;
    if (codeOf(earlier) === codeOf(later) && old.exported === now.exported) return;
    changes.modified.push(now);
    if (isHidden && !kind) risks.push({ kind: "hidden", ...pair });
    const demands = demandsOf(earlier, later);
    if (demands) risks.push({ kind: "signature", ...pair, demands });
  }
  return { changes, risks };
}
