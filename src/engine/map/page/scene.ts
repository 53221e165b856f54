import type { Focus } from "./focus.ts";
import type { Place } from "./graph.ts";

/** The part of the map on screen. A point of the map is drawn at `point * k + offset`. */
export interface View {
  k: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A place as it appears on screen, in pixels. */
export interface Disc {
  place: Place;
  x: number;
  y: number;
  r: number;
  /** Whether its children are drawn. */
  open: boolean;
}

/** A file or symbol opens when it is this large on screen and its contents would not be mere specks. */
const OPEN_RADIUS = 38;
const OPEN_SCALE = 0.55;
/** From this scale on, even the smallest are open. */
const ALL_OPEN_SCALE = 2.5;
const SMALLEST_RADIUS = 0.6;
const MAX_SPOKES = 60;

export function discOf(place: Place, { k, x, y }: View): Disc {
  const r = place.r * k;
  const isLarge = k >= ALL_OPEN_SCALE || (k >= OPEN_SCALE && r >= OPEN_RADIUS);
  const open = place.children.length > 0 && (place.kind === "group" || isLarge);
  return { place, x: place.x * k + x, y: place.y * k + y, r, open };
}

/** What is worth drawing, outer circles first. Its length depends on the screen and not on the size of the project. */
export function visibleDiscs(groups: Place[], view: View): Disc[] {
  const discs: Disc[] = [];
  const visit = (place: Place) => {
    const disc = discOf(place, view);
    if (disc.r >= SMALLEST_RADIUS && touchesScreen(disc, place.reach * view.k, view)) discs.push(disc);
  };
  groups.forEach(visit);
  for (const disc of discs) if (disc.open) disc.place.children.forEach(visit);
  return discs;
}

/** An arrow between the selected place and a neighbour. */
export interface Spoke {
  neighbour: Disc;
  isIncoming: boolean;
  count: number;
}

/** The strongest spokes. Neighbours that are hidden in one closed circle share a spoke to it. */
export function spokesOf({ place, bonds }: Focus, view: View): Spoke[] {
  const shownAs = (inner: Place): Place => {
    const outer = inner.parent && shownAs(inner.parent);
    return outer && !discOf(outer, view).open ? outer : inner;
  };
  const spokes = [true, false].flatMap((isIncoming) => {
    const end = isIncoming ? "source" : "target";
    const bundles = Map.groupBy(
      bonds.filter((bond) => bond[end] !== place),
      (bond) => shownAs(bond[end]),
    );
    bundles.delete(shownAs(place));
    return [...bundles].map(([neighbour, bundle]) => ({
      neighbour: discOf(neighbour, view),
      isIncoming,
      count: bundle.reduce((sum, bond) => sum + bond.count, 0),
    }));
  });
  return spokes.sort((a, b) => b.count - a.count).slice(0, MAX_SPOKES);
}

export const touchesScreen = ({ x, y }: Disc, radius: number, { width, height }: View) =>
  x + radius > 0 && x - radius < width && y + radius > 0 && y - radius < height;

/** The innermost place under a point of the screen. */
export const placeAt = (discs: Disc[], x: number, y: number): Place | undefined =>
  discs.findLast((disc) => Math.hypot(disc.x - x, disc.y - y) <= Math.max(disc.r, 4))?.place;
