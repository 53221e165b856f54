/** A neighbour that is off screen gets a pin at the screen's edge, so that its arrow has an end to read and to click. */
import type { Place } from "./place.ts";
import { type Disc, touchesScreen, type View } from "./scene.ts";

const RADIUS = 10;
const INSET = 16;
/** The room that a pin keeps for its label. */
const ROOM = { x: 170, y: 28 };
const MAX_PINS = 24;
/** How far a pin may turn from its true direction to find room, the least first. */
const TURNS = Array.from({ length: 61 }, (_, step) => (step % 2 ? 0.025 : -0.025) * (step + (step % 2)));

export function pinsFor(selected: Disc, neighbours: Disc[], view: View): Map<Place, Disc> {
  const pins = new Map<Place, Disc>();
  const { x, y } = selected;
  if (Math.min(x, y, view.width - x, view.height - y) < 3 * INSET) return pins;
  const atEdge = (angle: number) => {
    const dx = Math.cos(angle);
    const dy = Math.sin(angle);
    const distance = Math.min(
      ((dx > 0 ? view.width - x : x) - INSET) / Math.abs(dx),
      ((dy > 0 ? view.height - y : y) - INSET) / Math.abs(dy),
    );
    return { x: x + dx * distance, y: y + dy * distance };
  };
  const inView = [selected, ...neighbours.filter((disc) => touchesScreen(disc, 0, view))];
  const isFree = (spot: { x: number; y: number }) =>
    inView.every((disc) => Math.hypot(spot.x - disc.x, spot.y - disc.y) > disc.r + 1.5 * INSET) &&
    pins.values().every((pin) => Math.abs(pin.x - spot.x) > ROOM.x || Math.abs(pin.y - spot.y) > ROOM.y);
  for (const far of neighbours) {
    if (touchesScreen(far, 0, view) || pins.has(far.place) || pins.size === MAX_PINS) continue;
    const heading = Math.atan2(far.y - y, far.x - x);
    const spot = TURNS.values()
      .map((turn) => atEdge(heading + turn))
      .find(isFree);
    if (spot) pins.set(far.place, { ...spot, place: far.place, r: RADIUS, open: false });
  }
  return pins;
}
