/** Tells which symbol of the new version each old one became, through moves and renames. */
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { isCallable } from "../../model/graph.ts";
import type { Declaration } from "./declarations.ts";

/** Below this many tokens, equal code in another place is likely a coincidence. */
const TELLING_LENGTH = 16;
const SIMILAR_SHARE = 0.6;

/** Its code with its own name left out, so that a rename alone changes nothing. */
export const codeOf = ({ symbol, tokens }: Declaration): string =>
  tokens.map((token) => (token === symbol.name ? "" : token)).join("\0");

/** Finds for each old declaration the new one that it became, surest rule first. */
export function pairSymbols(before: Declaration[], after: Declaration[]): Map<Declaration, Declaration> {
  const successors = new Map<Declaration, Declaration>();
  const taken = new Set<Declaration>();
  /** An old symbol's place is that of its parent's successor. */
  const placeOf = ({ parent, symbol }: Declaration) => (parent && successors.get(parent)?.symbol.id) ?? symbol.parent;

  function pairBy(
    keyOf: (declaration: Declaration) => unknown[] | false,
    accepts = (_old: Declaration, _now: Declaration) => true,
  ): void {
    const grouped = (free: Declaration[]) => Map.groupBy(free.filter(keyOf), (each) => JSON.stringify(keyOf(each)));
    const newcomers = grouped(after.filter((each) => !taken.has(each)));
    for (const [key, [old, ...rivals]] of grouped(before.filter((each) => !successors.has(each)))) {
      const [now, ...others] = newcomers.get(key) ?? [];
      if (!old || !now || rivals.length + others.length > 0 || !accepts(old, now)) continue;
      successors.set(old, now);
      taken.add(now);
    }
  }
  /** Once a container is paired, so can its members be, and then theirs. A constructor may be named after its class. */
  function pairMembers(): void {
    const nameOf = ({ symbol, parent }: Declaration) => (symbol.name === parent?.symbol.name ? "" : symbol.name);
    for (let known = -1; known < taken.size; ) {
      known = taken.size;
      pairBy((each) => isSymbol(each) && [placeOf(each), nameOf(each), codeOf(each)]);
      pairBy((each) => isSymbol(each) && [placeOf(each), nameOf(each)]);
    }
  }
  const isSymbol = ({ symbol }: Declaration) => symbol.kind !== "file";
  const contentOf = (each: Declaration) => [
    each.symbol.kind,
    codeOf(each),
    each.memberNames.filter((name) => name !== each.symbol.name),
  ];

  pairBy(({ symbol }) => [symbol.id]);
  pairMembers();
  // Moved
  pairBy((each) => isSymbol(each) && [qualifiedName(each.symbol), ...contentOf(each)]);
  // Renamed in place
  pairBy((each) => isSymbol(each) && [placeOf(each), ...contentOf(each)]);
  // Renamed in place, and its code still has the old name
  pairBy(
    (each) =>
      isCallable(each.symbol) && [placeOf(each), each.tokens.toSpliced(each.tokens.indexOf(each.symbol.name), 1)],
  );
  pairMembers();
  // Moved and edited
  pairBy((each) => isSymbol(each) && [qualifiedName(each.symbol), each.symbol.kind], areSimilar);
  // Moved and renamed
  pairBy((each) => isSymbol(each) && each.tokens.length >= TELLING_LENGTH && contentOf(each));
  pairMembers();
  return successors;
}

function areSimilar(old: Declaration, now: Declaration): boolean {
  const [a, b] = [new Set([...old.tokens, ...old.memberNames]), new Set([...now.tokens, ...now.memberNames])];
  return a.intersection(b).size >= SIMILAR_SHARE * a.union(b).size;
}
