/** What to bring into view for a selected symbol or an opened cycle. */
import type { Focus } from "./focus.ts";
import { placed } from "./layout.ts";
import { fileOf, isSymbol, newPlace, type Place } from "./place.ts";

/** How far the view reaches from a symbol at most, in its radii. Neighbours beyond that are pinned to the edge. */
const MAX_REACH = { file: 28, neighbours: 16 };
/** The room around a file of a cycle, in its radii, for its label and arrows. */
const CYCLE_MARGIN = 2;

/** A circle that is framed and never drawn. */
const circleAround = ({ x, y }: Place, r: number): Place => ({ ...newPlace("", "", "group"), x, y, r });

/** A symbol stands in the middle, with as much of its file and its neighbours as leaves it large enough to see. */
export function surroundingsOf({ place, bonds, cycle }: Focus): Place[] | undefined {
  if (cycle) return cycle.map(placed).map((file) => circleAround(file, CYCLE_MARGIN * file.r));
  // A file with no symbols, such as a template, has nothing to show inside.
  if (!place || !(isSymbol(place) || (place.symbol && place.children.length === 0))) return undefined;
  const { x, y, r } = placed(place);
  const reachTo = (other: Place) => Math.hypot(placed(other).x - x, other.y - y) + other.r;
  const farthest = bonds.reduce((most, { source, target }) => Math.max(most, reachTo(source), reachTo(target)), 0);
  const forFile = Math.min(reachTo(fileOf(place)), MAX_REACH.file * r);
  return [circleAround(place, Math.max(forFile, Math.min(farthest, MAX_REACH.neighbours * r)))];
}
