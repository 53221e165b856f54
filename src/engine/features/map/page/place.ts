import type { CodeSymbol } from "../../../model/graph.ts";
import type { Role } from "./data.ts";

/** A circle of the map: a group of files, a file or a symbol. */
export interface Place {
  id: string;
  /** What the map calls it. */
  label: string;
  /** What lists call it: `Session.refresh`, a file's name, a group's whole name. */
  name: string;
  /** `group`, `file` or a kind of symbol. */
  kind: string;
  role: Role;
  /** Nothing for a group. */
  symbol?: CodeSymbol;
  /** The second line of a group's title. */
  detail?: string;
  /** How many certain uses it has. */
  users: number;
  /** The position of the outermost group around it. Symbols go by their file's. */
  colour: number;
  /** Nothing for the outermost groups. */
  parent?: Place;
  /** Those that are shown. */
  children: Place[];
  /** How much it holds, which decides its size among its siblings. */
  weight: number;
  /** Whether its children have their sizes and positions. They get them when they are first needed. */
  isLaidOut: boolean;
  x: number;
  y: number;
  r: number;
  /** The radius that takes in its children, one of which may have been dragged outside. */
  reach: number;
}

/** So many uses of one place by another. */
export interface Bond {
  source: Place;
  target: Place;
  count: number;
}

export function newPlace(id: string, name: string, kind: string, role: Role = "code", symbol?: CodeSymbol): Place {
  return {
    id,
    label: name,
    name,
    kind,
    role,
    symbol,
    users: 0,
    colour: -1,
    parent: undefined,
    children: [],
    weight: 0,
    isLaidOut: false,
    x: 0,
    y: 0,
    r: 0,
    reach: 0,
  };
}

export const isGroup = (place: Place) => place.kind === "group";

export const isSymbol = (place: Place) => place.kind !== "file" && place.kind !== "group";

export const fileOf = (place: Place): Place => (isSymbol(place) && place.parent ? fileOf(place.parent) : place);

export const outermost = (place: Place): Place => (place.parent ? outermost(place.parent) : place);

/** `place` and what is around it, the innermost first. */
export const lineageOf = (place: Place): Place[] => (place.parent ? [place, ...lineageOf(place.parent)] : [place]);

/** The largest circle that is or holds `other`, and does not hold `place`. */
export function apartFrom(place: Place, other: Place): Place {
  const around = lineageOf(place);
  return lineageOf(other).findLast((outer) => !around.includes(outer)) ?? other;
}

export function withAncestors(places: Iterable<Place>): Set<Place> {
  const found = new Set(places);
  for (const place of found) if (place.parent) found.add(place.parent);
  return found;
}

export const filesIn = (place: Place): Place[] => (isGroup(place) ? place.children.flatMap(filesIn) : [place]);

/** Adds up `bonds` between the places that `lift` takes their ends to, the strongest first. It may drop an end. */
export function liftBonds(bonds: readonly Bond[], lift: (end: Place) => Place | undefined): Bond[] {
  const lifted: Bond[] = [];
  for (const [source, leaving] of Map.groupBy(bonds, (bond) => lift(bond.source))) {
    for (const [target, bundle] of source ? Map.groupBy(leaving, (bond) => lift(bond.target)) : []) {
      const count = bundle.reduce((sum, bond) => sum + bond.count, 0);
      if (source && target && source !== target) lifted.push({ source, target, count });
    }
  }
  return lifted.sort((a, b) => b.count - a.count);
}
