import type { Place } from "./graph.ts";
import type { Disc, View } from "./scene.ts";

/** `title` and `tag` stand on a plate at a circle's rim; `inner` is plain text within a closed circle. */
export type LabelStyle = "title" | "tag" | "inner";

export interface Label {
  place: Place;
  text: string;
  style: LabelStyle;
  /** The centre. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Measure = (text: string, style: LabelStyle) => number;

const HEIGHTS = { title: 24, tag: 19, inner: 14 };
const PLATE_PADDING = 7;
const MAX_CHARACTERS = 38;
const MAX_CANDIDATES = 260;
const MAX_HIGHLIGHTED = 24;
const SMALLEST_LABELLED_RADIUS = 11;

/**
 * Labels the `highlighted` circles, then the groups, then the largest of the rest, and leaves out any label that would
 * cover another.
 */
export function chooseLabels(discs: Disc[], highlighted: Disc[], view: View, measure: Measure): Label[] {
  const labels = new Map<Place, Label>();
  const fits = (label: Label) => isOnScreen(label, view) && !labels.values().some((other) => overlap(label, other));
  const add = (disc: Disc, style: LabelStyle) => {
    if (labels.has(disc.place)) return;
    const label = positionsFor(disc, style, measure).find(fits);
    if (label) labels.set(disc.place, label);
  };
  const isGroup = (disc: Disc) => disc.place.kind === "group";
  const largest = (candidates: Disc[]) => candidates.sort((a, b) => b.r - a.r).slice(0, MAX_CANDIDATES);

  for (const disc of highlighted.slice(0, MAX_HIGHLIGHTED)) add(disc, isGroup(disc) ? "title" : "tag");
  for (const disc of largest(discs.filter(isGroup))) add(disc, "title");
  for (const disc of largest(discs.filter((disc) => !isGroup(disc) && disc.r >= SMALLEST_LABELLED_RADIUS))) {
    add(disc, disc.open ? "tag" : "inner");
  }
  return [...labels.values()];
}

/** Where a label may go, the best place first. */
function positionsFor({ place, x, y, r, open }: Disc, style: LabelStyle, measure: Measure): Label[] {
  const text = shorten(place.label);
  const height = HEIGHTS[style];
  const width = measure(text, style) + (style === "inner" ? 4 : 2 * PLATE_PADDING);
  const at = (centreY: number) => ({ place, text, style, x, y: centreY, width, height });
  if (style === "inner") return width <= 2.8 * r ? [at(y)] : [];
  const outside = [at(y - r - height / 2 - 2), at(y + r + height / 2 + 2)];
  if (style === "title") return outside;
  if (open) return [at(y - r), at(y + r)];
  return width <= 2 * r ? [at(y), ...outside] : outside;
}

function shorten(text: string): string {
  const characters = [...text];
  return characters.length > MAX_CHARACTERS ? `${characters.slice(0, MAX_CHARACTERS - 1).join("")}…` : text;
}

const isOnScreen = ({ x, y, width, height }: Label, view: View) =>
  x > width / 2 && x < view.width - width / 2 && y > height / 2 && y < view.height - height / 2;

const overlap = (a: Label, b: Label) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 1 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + 1;
