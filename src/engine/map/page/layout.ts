import * as d3 from "d3";
import { type Bond, type Place, within } from "./graph.ts";

/** The radius of a symbol that nothing uses. All other lengths are in the same unit. */
export const DOT_RADIUS = 4;
const SETTLING_TICKS = 200;
/** More groups than this would take seconds to settle, so they stay as they were packed. */
const MAX_SIMULATED_GROUPS = 400;
/** The room around a group for its title and arrows, as a share of a typical group's radius. */
const MARGIN_SHARE = 0.26;
/** A stronger pull to the middle from above and below makes the map wide, like a screen. */
const PULL = { x: 0.02, y: 0.12, bond: 0.1 };

/** Sizes each place, packs its children inside it, and sets groups that use each other side by side. */
export function layOut(groups: Place[], bonds: Bond[]): void {
  for (const group of groups) packChildren(group);
  arrangeGroups(groups, bonds);
  for (const place of groups.flatMap(within)) {
    place.x += place.parent?.x ?? 0;
    place.y += place.parent?.y ?? 0;
    place.reach = place.r;
  }
}

/** Leaves the children's positions relative to `place`. */
function packChildren(place: Place): void {
  const ownRadius = DOT_RADIUS * (1 + Math.log2(1 + place.incoming.length) / 3);
  if (place.children.length === 0) {
    place.r = place.kind === "file" ? 2 * DOT_RADIUS : ownRadius;
    return;
  }
  for (const child of place.children) packChildren(child);
  const gap = place.kind === "group" ? DOT_RADIUS : DOT_RADIUS / 3;
  const circles = place.children.map((child) => ({ child, r: child.r + gap })).sort((a, b) => b.r - a.r);
  const packed = d3.packSiblings(circles);
  for (const { child, x, y } of packed) Object.assign(child, { x, y });
  const content = packed.reduce((farthest, { x, y, r }) => Math.max(farthest, Math.hypot(x, y) + r), 0);
  place.r = Math.max(ownRadius, content + gap);
}

type Body = d3.PackCircle & { group: Place };

function arrangeGroups(groups: Place[], bonds: Bond[]): void {
  const margin = MARGIN_SHARE * Math.sqrt(d3.mean(groups, (group) => group.r ** 2) ?? 0);
  const bodies = d3.packSiblings(groups.map((group) => ({ group, r: group.r + margin })).sort((a, b) => b.r - a.r));
  if (bodies.length <= MAX_SIMULATED_GROUPS) settle(bodies, bonds);
  for (const { group, x, y } of bodies) Object.assign(group, { x, y });
}

/** d3's simulation has a fixed seed, so the same code always gives the same map. */
function settle(bodies: Body[], bonds: Bond[]): void {
  const bodyOf = new Map(bodies.map((body) => [body.group, body]));
  const strongest = bonds[0]?.count ?? 1;
  const springs = bonds.flatMap(({ count, ...ends }) => {
    const source = bodyOf.get(ends.source);
    const target = bodyOf.get(ends.target);
    return source && target ? [{ source, target, strength: (PULL.bond * count) / strongest }] : [];
  });
  const attraction = d3
    .forceLink<Body, (typeof springs)[number]>(springs)
    .distance(({ source, target }) => source.r + target.r)
    .strength((spring) => spring.strength);
  d3.forceSimulation(bodies)
    .stop()
    .force("bonds", attraction)
    .force("x", d3.forceX().strength(PULL.x))
    .force("y", d3.forceY().strength(PULL.y))
    .force("collide", d3.forceCollide<Body>((body) => body.r).iterations(3))
    .tick(SETTLING_TICKS);
}

export function movePlace(place: Place, dx: number, dy: number): void {
  for (const member of within(place)) {
    member.x += dx;
    member.y += dy;
  }
  for (let outer = place.parent; outer; outer = outer.parent) {
    outer.reach = Math.max(outer.reach, Math.hypot(place.x - outer.x, place.y - outer.y) + place.reach);
  }
}
