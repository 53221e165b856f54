import { forceCollide, forceLink, forceSimulation, forceX, forceY } from "d3-force";
import { packEnclose, packSiblings } from "d3-hierarchy";
import { type Bond, isGroup, lineageOf, type Place } from "./place.ts";

/** Less than a square root, so that a small folder beside a large one still has room for its name. */
const GROUP_EXPONENT = 0.36;
const SETTLING_TICKS = 200;
/** More groups than this would take long to settle, so they stay as they were packed. */
const MAX_SIMULATED_GROUPS = 150;
/** The room around a circle for labels and arrows, as a share of a typical sibling's radius. */
const MARGIN = { outermost: 0.3, inGroup: 0.16, inFile: 0.1 };
/** How much of its parent's radius the content fills. A lone child leaves more of the parent to click on. */
const FILL = { many: 0.94, one: 0.55 };
const PULL = { along: 0.03, bond: 0.08 };

interface Body {
  place: Place;
  x: number;
  y: number;
  /** With its margin. */
  r: number;
}

/** Sizes `places` by their weights and packs them around the origin. */
function pack(places: Place[], exponent: number, marginShare: number): Body[] {
  for (const place of places) place.r = place.weight ** exponent;
  const margin = marginShare * Math.sqrt(places.reduce((sum, { r }) => sum + r * r, 0) / places.length);
  return packSiblings(places.map((place) => ({ place, r: place.r + margin })).sort((a, b) => b.r - a.r));
}

/** Sets the outermost groups side by side, those that use each other nearest. `aspect` is the screen's width by its height. */
export function arrangeGroups(groups: Place[], bonds: Bond[], aspect: number): void {
  const bodies = pack(groups, GROUP_EXPONENT, MARGIN.outermost);
  if (bodies.length <= MAX_SIMULATED_GROUPS) settle(bodies, bonds, aspect);
  for (const { place, x, y } of bodies) Object.assign(place, { x, y, reach: place.r });
}

/** d3's simulation has a fixed seed, so the same code always gives the same map. */
function settle(bodies: Body[], bonds: Bond[], aspect: number): void {
  const bodyOf = new Map(bodies.map((body) => [body.place, body]));
  const strongest = bonds[0]?.count ?? 1;
  const springs = bonds.flatMap(({ count, ...ends }) => {
    const source = bodyOf.get(ends.source);
    const target = bodyOf.get(ends.target);
    return source && target ? [{ source, target, strength: (PULL.bond * count) / strongest }] : [];
  });
  const attraction = forceLink<Body, (typeof springs)[number]>(springs)
    .distance(({ source, target }) => source.r + target.r)
    .strength((spring) => spring.strength);
  const flattening = Math.min(Math.max(aspect, 0.5), 2) ** 1.5;
  forceSimulation(bodies)
    .stop()
    .force("bonds", attraction)
    .force("x", forceX().strength(PULL.along / flattening))
    .force("y", forceY().strength(PULL.along * flattening))
    .force("collide", forceCollide<Body>((body) => body.r).iterations(4))
    .tick(SETTLING_TICKS);
}

/** The children of `place`, fitted into its circle on first use. So the time to open a map does not depend on its depth. */
export function placedChildren(place: Place): Place[] {
  const { children } = place;
  if (place.isLaidOut || children.length === 0) return children;
  const bodies = isGroup(place) ? pack(children, GROUP_EXPONENT, MARGIN.inGroup) : pack(children, 0.5, MARGIN.inFile);
  const scale = (place.r * (children.length > 1 ? FILL.many : FILL.one)) / packEnclose(bodies).r;
  for (const { place: child, x, y } of bodies) {
    const r = child.r * scale;
    Object.assign(child, { x: place.x + x * scale, y: place.y + y * scale, r, reach: r });
  }
  place.children = bodies.map((body) => body.place);
  place.isLaidOut = true;
  return place.children;
}

/** `place`, with its size and position known. */
export function placed(place: Place): Place {
  if (!place.parent?.isLaidOut) lineageOf(place).slice(1).reverse().forEach(placedChildren);
  return place;
}

export function movePlace(place: Place, dx: number, dy: number): void {
  const moved = [place];
  for (const member of moved) {
    member.x += dx;
    member.y += dy;
    if (member.isLaidOut) for (const child of member.children) moved.push(child);
  }
  for (const outer of lineageOf(place).slice(1)) {
    outer.reach = Math.max(outer.reach, Math.hypot(place.x - outer.x, place.y - outer.y) + place.reach);
  }
}
