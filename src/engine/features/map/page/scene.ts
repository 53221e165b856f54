import { type Focus, MAX_NAMED_NEIGHBOURS } from "./focus.ts";
import { placed, placedChildren } from "./layout.ts";
import { apartFrom, isGroup, isSymbol, lineageOf, type Place } from "./place.ts";

/** The part of the map on screen. A point of the map is drawn at `point * k + offset`. */
export interface View {
  k: number;
  x: number;
  y: number;
  width: number;
  height: number;
  /** The places that are open however small they are. */
  opened: ReadonlySet<Place>;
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

/** A group opens when its radius is this share of the screen's shorter side. */
const OPEN_GROUP_SHARE = 0.38;
/** A file or symbol opens at this radius, and later if its contents would be mere specks. */
const OPEN_RADIUS = 70;
const OPEN_RADIUS_PER_CHILD = 12;
const SMALLEST_RADIUS = 0.8;
const MAX_SPOKES = 60;

export function discOf(place: Place, view: View): Disc {
  const { x, y, r, children } = placed(place);
  const wide = OPEN_GROUP_SHARE * Math.min(view.width, view.height);
  const roomy = Math.min(wide, Math.max(OPEN_RADIUS, OPEN_RADIUS_PER_CHILD * Math.sqrt(children.length)));
  const open = children.length > 0 && (r * view.k >= (isGroup(place) ? wide : roomy) || view.opened.has(place));
  return { place, x: x * view.k + view.x, y: y * view.k + view.y, r: r * view.k, open };
}

/** What is worth drawing, outer circles first. Its length depends on the screen and not on the size of the project. */
export function visibleDiscs(groups: Place[], view: View): Disc[] {
  const discs: Disc[] = [];
  const visit = (place: Place) => {
    const disc = discOf(place, view);
    if (disc.r >= SMALLEST_RADIUS && touchesScreen(disc, place.reach * view.k, view)) discs.push(disc);
  };
  groups.forEach(visit);
  for (const disc of discs) if (disc.open) placedChildren(disc.place).forEach(visit);
  return discs;
}

/** The circle that stands for `place`: its own, or the closed one that hides it. */
export const shownAs = (place: Place, view: View): Place =>
  lineageOf(place).findLast((outer) => !discOf(outer, view).open) ?? place;

/** An arrow between the selected place and a neighbour. */
export interface Spoke {
  neighbour: Disc;
  isIncoming: boolean;
  isFromTests: boolean;
  count: number;
}

/**
 * The strongest spokes. Neighbours in one closed circle share a spoke to it, and so do those off screen in one group,
 * unless they are few enough to name.
 */
export function spokesOf({ place, bonds }: Focus, view: View): Spoke[] {
  if (!place) return [];
  const areFew = bonds.length <= MAX_NAMED_NEIGHBOURS;
  const standIn = (neighbour: Place) => {
    if (areFew && (isSymbol(place) || isSymbol(neighbour))) return neighbour;
    const shown = shownAs(neighbour, view);
    if (touchesScreen(discOf(shown, view), 0, view)) return shown;
    return areFew ? neighbour : apartFrom(place, neighbour);
  };
  const spokes = [true, false].flatMap((isIncoming) => {
    const end = isIncoming ? "source" : "target";
    const bundles = Map.groupBy(
      bonds.filter((bond) => bond[end] !== place),
      (bond) => standIn(bond[end]),
    );
    return [...bundles].map(([neighbour, bundle]) => ({
      neighbour: discOf(neighbour, view),
      isIncoming,
      isFromTests: bundle.every(({ source }) => source.role === "test"),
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
