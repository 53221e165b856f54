/**
 * Which breaks an agent has made and not yet mended. While one is open, each state is compared with the state before
 * it was made, so that it closes when it is mended, and a break that a syntax error hid is found afterwards.
 */
import type { Break } from "../review/break.ts";
import { differingPaths, isSameCommit, type Snapshot } from "./snapshot.ts";

/** A break, with only those sites that are the agent's doing. Each has the number of the step that made it. */
export interface OpenBreak extends Omit<Break, "sites"> {
  sites: { file: string; line: number; step: number }[];
}

export interface Ledger {
  base: Snapshot["version"];
  /** The state that was judged last. */
  last: Snapshot["version"];
  /** How many sites of each break each file has. Without a `step`, they are somebody else's. */
  known: Map<string, { count: number; step?: number }>;
  open: OpenBreak[];
}

/** One state of the files. `step` numbers the agent's messages, and is absent if somebody else made the state. */
export interface Entry {
  snapshot: Snapshot;
  step?: number;
}

/** Following an open break costs a comparison of all that has changed since, so it is given up beyond this. */
const MAX_FOLLOWED_FILES = 100;
const LOST_KINDS = new Set(["removed", "renamed", "moved", "hidden"]);

const startingAt = (base: Ledger["base"]): Ledger => ({ base, last: base, known: new Map(), open: [] });

/** `compare` gives the breaks that the entry's state has and `base` had not. It is called only if they matter. */
export async function withEntry(
  earlier: Ledger | undefined,
  { snapshot: { version }, step }: Entry,
  compare: (base: Ledger["base"]) => Promise<Break[]>,
): Promise<Ledger> {
  if (!earlier || !isSameCommit(earlier.base, version)) return startingAt(version);
  if (differingPaths(earlier.last, version).length === 0) return earlier;
  const isTooFar = differingPaths(earlier.base, step ? earlier.last : version).length > MAX_FOLLOWED_FILES;
  const ledger = isTooFar ? startingAt(earlier.last) : earlier;
  if (!step && ledger.open.length === 0) return startingAt(version);

  const breaks = (await compare(ledger.base)).filter(({ certain }) => certain);
  // A syntax error hides other breaks, which are no news when they show again.
  const known = new Map(breaks.some(({ kind }) => kind === "syntax") ? ledger.known : []);
  const open = breaks.flatMap((found) => {
    const sites = [...Map.groupBy(found.sites, ({ file }) => file)].flatMap(([file, places]) => {
      const id = `${identityOf(found)}\0${file}`;
      const before = ledger.known.get(id);
      const madeBy = step && places.length > (before?.count ?? 0) ? step : before?.step;
      known.set(id, { count: places.length, step: madeBy });
      return madeBy ? places.map((place) => ({ ...place, step: madeBy })) : [];
    });
    return sites.length > 0 ? { ...found, sites } : [];
  });
  return open.length > 0 ? { base: ledger.base, last: version, known, open } : startingAt(version);
}

/** A symbol that was removed and then turns up elsewhere has the same stale uses. */
const identityOf = ({ kind, symbol, key }: Break): string =>
  LOST_KINDS.has(kind) && symbol.kind !== "file" ? `${symbol.id} lost` : key;
