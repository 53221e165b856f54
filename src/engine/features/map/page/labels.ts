import { isGroup, type Place } from "./place.ts";
import type { Disc, View } from "./scene.ts";

/** `heading`, `title` and `inner` are plain text, from large to small. A `tag` stands on a plate. */
export type LabelStyle = "heading" | "title" | "inner" | "tag";

export interface Label {
  place: Place;
  text: string;
  /** A second line, in the `inner` style. */
  detail?: string;
  style: LabelStyle;
  /** The centre. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** The circle that a line joins it to, if it stands apart from it. */
  apartFrom?: Disc;
}

export type Measure = (text: string, style: LabelStyle) => number;

export const LINE_HEIGHTS = { heading: 20, title: 15, inner: 14, tag: 19 };
const PLATE_PADDING = 7;
export const MAX_CHARACTERS = 34;
const MIN_CHARACTERS = 9;
/** How much wider than its circle a label inside it may be. */
const OVERHANG = 1.2;
const MAX_CANDIDATES = 200;
const MAX_HIGHLIGHTED = 40;
/** How far from its circle a tag may stand, and in which directions, the best first. */
const TAG_GAPS = [7, 26, 48, 72];
const TAG_ANGLES = [-90, 90, 0, 180, -45, -135, 45, 135].map((degrees) => (degrees * Math.PI) / 180);
/** A highlighted circle that is open and larger than this is ground, on which the tags of others may stand. */
const GROUND_RADIUS = 60;
const SMALLEST_LABELLED_RADIUS = { group: 7, other: 13 };

/**
 * Labels the `highlighted` circles, then the groups, then the largest of the rest. It leaves out a label that would
 * cover another or a highlighted circle, and a title that would cover another group.
 */
export function chooseLabels(
  discs: Disc[],
  highlighted: Disc[],
  view: View,
  measure: Measure,
  { isNamed = (_: Disc): boolean => true, nameOf = (place: Place) => place.name } = {},
): Label[] {
  const labels = new Map<Place, Label>();
  const kept = highlighted.filter(({ open, r }) => !open || r < GROUND_RADIUS);
  const add = ({ place }: Disc, choices: Label[], obstacles: Disc[] = []) => {
    const fits = (label: Label) =>
      isOnScreen(label, view) &&
      !labels.values().some((other) => overlap(label, other)) &&
      ![kept, obstacles].some((some) => some.some((disc) => disc.place !== place && covers(label, disc)));
    const label = labels.has(place) ? undefined : choices.find(fits);
    if (label) labels.set(place, label);
  };
  const largest = (candidates: Disc[], smallest: number) =>
    candidates
      .filter((disc) => disc.r >= smallest && isNamed(disc))
      .sort((a, b) => b.r - a.r)
      .slice(0, MAX_CANDIDATES);
  const { groups = [], others = [] } = Object.groupBy(discs, ({ place }) => (isGroup(place) ? "groups" : "others"));
  const titled = largest(groups, SMALLEST_LABELLED_RADIUS.group);
  const closed = titled.filter(({ open }) => !open);

  for (const disc of highlighted.slice(0, MAX_HIGHLIGHTED)) {
    // A group in view has its title.
    if (isGroup(disc.place) && titled.some(({ place, x, y }) => place === disc.place && x === disc.x && y === disc.y))
      continue;
    const tags = tagsFor(disc, isGroup(disc.place) ? disc.place.label : nameOf(disc.place), measure);
    const reach = disc.r + (tags[0]?.width ?? 0) + (TAG_GAPS.at(-1) as number);
    const near = others.filter(({ x, y, r, open }) => !open && Math.hypot(x - disc.x, y - disc.y) < reach + r);
    add(disc, tags, near);
    add(disc, tags);
  }
  for (const disc of titled) {
    if (disc.open) add(disc, tagsFor(disc, disc.place.label, measure).slice(0, 2));
    else add(disc, titlesFor(disc, measure), closed);
  }
  for (const disc of largest(others, SMALLEST_LABELLED_RADIUS.other)) {
    add(disc, disc.open ? tagsFor(disc, disc.place.label, measure).slice(0, 2) : innerFor(disc, measure));
  }
  return [...labels.values()];
}

// Each of these lists the labels that a circle could have, the best first.

function tagsFor(disc: Disc, name: string, measure: Measure): Label[] {
  const { place, x, y, r, open } = disc;
  const text = shorten(name, MAX_CHARACTERS);
  const width = measure(text, "tag") + 2 * PLATE_PADDING;
  const height = LINE_HEIGHTS.tag;
  const at = (dx: number, dy: number): Label => ({ place, text, style: "tag", x: x + dx, y: y + dy, width, height });
  if (open && r > 2 * height) return [at(0, -r), at(0, r)];
  const outside = TAG_GAPS.flatMap((gap) =>
    TAG_ANGLES.map((angle) => {
      const offset = (share: number, size: number) => share * (r + gap) + (Math.round(share) * size) / 2;
      return { ...at(offset(Math.cos(angle), width), offset(Math.sin(angle), height)), apartFrom: disc };
    }),
  );
  return width <= 2 * r * OVERHANG ? [at(0, 0), ...outside] : outside;
}

function titlesFor(disc: Disc, measure: Measure): Label[] {
  const { place, x, y, r } = disc;
  const text = shorten(place.label, MAX_CHARACTERS);
  const titled = (style: LabelStyle, detail?: string): Label => {
    const width = Math.max(measure(text, style), detail ? measure(detail, "inner") : 0) + 4;
    return { place, text, detail, style, x, y, width, height: LINE_HEIGHTS[style] + (detail ? LINE_HEIGHTS.inner : 0) };
  };
  const detail = place.detail && shorten(place.detail, MAX_CHARACTERS);
  const roomy = [titled("heading", detail), titled("title", detail)].filter(
    ({ width, height }) => Math.hypot(width, height) <= 2 * r * OVERHANG,
  );
  const plain = titled("title");
  const outside = [1, -1].map((side) => ({ ...plain, y: y + side * (r + plain.height / 2 + 1) }));
  return [...roomy, plain, titled("inner"), ...outside, ...innerFor(disc, measure)];
}

/** As much of a name as fits in the circle, if that is enough to know it by. */
function innerFor({ place, x, y, r }: Disc, measure: Measure): Label[] {
  const style = "inner";
  const { length } = place.label;
  const fitting = Math.floor((length * 2 * r * OVERHANG) / measure(place.label, style));
  if (fitting < Math.min(length, MIN_CHARACTERS)) return [];
  const text = shorten(place.label, fitting);
  return [{ place, text, style, x, y, width: measure(text, style) + 4, height: LINE_HEIGHTS[style] }];
}

/** A path keeps its end, and anything else its beginning. */
function shorten(text: string, length: number): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  return text.includes("/")
    ? `…${characters.slice(1 - length).join("")}`
    : `${characters.slice(0, length - 1).join("")}…`;
}

const isOnScreen = ({ x, y, width, height }: Label, view: View) =>
  x > width / 2 && x < view.width - width / 2 && y > height / 2 && y < view.height - height / 2;

const overlap = (a: Label, b: Label) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 1 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + 1;

/** How far a point lies from a label's box. */
const distanceTo = (label: Label, x: number, y: number) =>
  Math.hypot(
    Math.max(Math.abs(label.x - x) - label.width / 2, 0),
    Math.max(Math.abs(label.y - y) - label.height / 2, 0),
  );

const covers = (label: Label, { x, y, r }: Disc) => distanceTo(label, x, y) < r;

export const labelAt = (labels: Label[], x: number, y: number): Label | undefined =>
  labels.find((label) => distanceTo(label, x, y) === 0);
