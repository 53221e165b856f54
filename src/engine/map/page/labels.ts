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
const MAX_CHARACTERS = 34;
const MIN_CHARACTERS = 13;
/** How much wider than its circle an inner label may be. */
const OVERHANG = 1.25;
const MAX_CANDIDATES = 260;
const MAX_HIGHLIGHTED = 24;
const SMALLEST_LABELLED_RADIUS = 14;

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
  const text = style === "inner" ? innerText(place, 2 * r * OVERHANG, measure) : shorten(place.label, MAX_CHARACTERS);
  if (text === undefined) return [];
  const height = HEIGHTS[style];
  const width = measure(text, style) + (style === "inner" ? 4 : 2 * PLATE_PADDING);
  const at = (centreY: number) => ({ place, text, style, x, y: centreY, width, height });
  const outside = [at(y - r - height / 2 - 2), at(y + r + height / 2 + 2)];
  if (style === "inner") return [at(y)];
  if (style === "title") return outside;
  if (open) return [at(y - r), at(y + r)];
  return r >= 1.5 * height ? [at(y), ...outside] : outside;
}

/** As much of a name as fits in `room`, if that is enough to know it by. A file gives up its folder first. */
function innerText({ label, kind }: Place, room: number, measure: Measure): string | undefined {
  if (measure(label, "inner") <= room) return label;
  const name = kind === "file" ? label.slice(label.indexOf("/") + 1) : label;
  const fitting = Math.floor((name.length * room) / measure(name, "inner"));
  return fitting >= Math.min(name.length, MIN_CHARACTERS) ? shorten(name, fitting) : undefined;
}

/** A folder keeps its end, and anything else its beginning. */
function shorten(text: string, length: number): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  return text.endsWith("/")
    ? `…${characters.slice(1 - length).join("")}`
    : `${characters.slice(0, length - 1).join("")}…`;
}

const isOnScreen = ({ x, y, width, height }: Label, view: View) =>
  x > width / 2 && x < view.width - width / 2 && y > height / 2 && y < view.height - height / 2;

const overlap = (a: Label, b: Label) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 1 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + 1;
