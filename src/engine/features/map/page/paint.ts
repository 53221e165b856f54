import type { Chart } from "./chart.ts";
import { groupColour, INK, shadesOf, TONES } from "./colours.ts";
import type { Focus } from "./focus.ts";
import { chooseLabels, type Label, MAX_CHARACTERS } from "./labels.ts";
import { placedChildren } from "./layout.ts";
import type { Pen } from "./pen.ts";
import { pinsFor } from "./pins.ts";
import { type Bond, fileOf, isGroup, liftBonds, lineageOf, type Place } from "./place.ts";
import { type Disc, discOf, shownAs, spokesOf, touchesScreen, type View, visibleDiscs } from "./scene.ts";

export interface Frame {
  chart: Chart;
  view: View;
  focus: Focus;
  hovered: Place | undefined;
}

/** What is on screen, and so can be clicked. */
export interface Picture {
  discs: Disc[];
  labels: Label[];
}

const MAX_ROADS = 36;
/** The share of the strongest road from which a road is drawn although it is not the strongest from its circle. */
const MAIN_ROAD_SHARE = 0.2;
const THICKEST_SPOKE_COUNT = 12;
/** The least radius of the selection and of its neighbours. */
const SMALLEST = { selection: 6, neighbour: 3.5 };
/** A dimmed circle keeps its label only if it is large enough to steer by. */
const LANDMARK_RADIUS = 45;
/** A closed group hints at its largest children, once it is large enough for them to be seen. */
const PREVIEW = { radius: 26, children: 120 };

export function paint(pen: Pen, frame: Frame): Picture {
  const { chart, view, focus, hovered } = frame;
  const discs = visibleDiscs(chart.groups, view);
  pen.clear(view.width, view.height);
  for (const disc of discs) (disc.open ? paintOpen : paintClosed)(pen, disc, frame);
  paintRoads(pen, frame, discs);
  const highlighted = focus.cycle ? paintCycle(pen, focus, view) : paintSpokes(pen, focus, view);
  for (const { source, target } of focus.cycle ? [] : liftBonds(focus.arrows, (end) => shownAs(end, view))) {
    pen.arrow(discOf(source, view), discOf(target, view), `${TONES.fault}c0`, 1.5);
  }
  if (hovered) pen.ring(highlighted.find(({ place }) => place === hovered) ?? discOf(hovered, view), INK.text, 1);

  const isNamed = ({ place, r }: Disc) => isLit(place, focus) || isGroup(place) || r >= LANDMARK_RADIUS;
  const nameOf = (place: Place) => tagOf(place, focus);
  const labels = chooseLabels(discs, highlighted, view, pen.measure, { isNamed, nameOf });
  const colours = new Map(highlighted.map(({ place, colour }) => [place, colour]));
  const colourOf = ({ place }: Label) => colours.get(place) ?? (isLit(place, focus) ? INK.text : INK.fadedText);
  for (const label of labels) if (label.apartFrom) pen.tether(label.apartFrom, label, colourOf(label));
  for (const label of labels) {
    if (label.place === focus.place && label.style === "tag") pen.label(label, INK.background, INK.text);
    else pen.label(label, label.style === "tag" || !colours.has(label.place) ? colourOf(label) : INK.text, INK.plate);
  }
  return { discs: [...discs, ...highlighted.filter(({ open }) => !open)], labels };
}

/** A circle that is named before all others, in the colour of its ring. */
type Highlight = Disc & { colour: string };

const atLeast = (disc: Disc, r: number): Disc => ({ ...disc, r: Math.max(disc.r, r) });

const ownShades = (place: Place) => shadesOf(groupColour(fileOf(place).colour));

const isLit = (place: Place, { lit, place: selected }: Focus) =>
  !lit || lit.has(place) || (selected !== undefined && lineageOf(place).includes(selected));

function paintOpen(pen: Pen, disc: Disc, { focus }: Frame): void {
  const { place } = disc;
  const [shades, bright, tone] = [ownShades(place), isLit(place, focus), focus.marks.get(place)];
  // Symbols within symbols are told apart by their rims, which spares filling the same pixels over and over.
  if (!place.parent) pen.fill(disc, bright ? shades.ground : shades.fadedGround);
  if (place.kind === "file" && bright) pen.fill(disc, shades.hollow);
  pen.ring(disc, tone ? TONES[tone] : bright ? shades.rim : shades.faded, 1);
}

function paintClosed(pen: Pen, disc: Disc, { focus, view }: Frame): void {
  const { place } = disc;
  const [shades, bright, tone] = [ownShades(place), isLit(place, focus), focus.tones.get(place)];
  if (!isGroup(place)) {
    // Beside marks, a group's own colour must not pass for one.
    const plain = !bright ? shades.faded : focus.marks.size > 0 ? shades.dimmed : shades.rim;
    pen.fill(disc, tone ? shadesOf(TONES[tone]).solid : plain);
    return;
  }
  pen.fill(disc, bright ? shades.hollow : shades.fadedGround);
  for (const child of disc.r >= PREVIEW.radius ? placedChildren(place).slice(0, PREVIEW.children) : []) {
    const inner = focus.tones.get(child);
    const plain = !bright ? shades.ground : focus.marks.size > 0 ? shades.faded : shades.dimmed;
    pen.fill(discOf(child, view), inner ? shadesOf(TONES[inner]).solid : plain);
  }
  pen.ring(disc, tone ? TONES[tone] : bright ? shades.solid : shades.faded, 1.5);
}

/** The dependencies within the selected group, or else within the innermost open group at the screen's middle. */
function paintRoads(pen: Pen, { chart, view, focus }: Frame, discs: Disc[]): void {
  if (focus.place ? !isGroup(focus.place) : focus.lit) return;
  const isAtMiddle = ({ x, y, r }: Disc) => Math.hypot(x - view.width / 2, y - view.height / 2) < r;
  const fillsScreen = ({ r }: Disc) => chart.groups.length === 1 || 2 * r > Math.min(view.width, view.height);
  const around = (disc: Disc) => disc.open && isGroup(disc.place) && isAtMiddle(disc) && fillsScreen(disc);
  const group = focus.place ?? discs.findLast(around)?.place;
  const roads = mainRoads(chart.roadsIn(group));
  for (const { source, target, count } of roads.toReversed()) {
    const share = Math.sqrt(count / (roads[0]?.count ?? 1));
    pen.arrow(discOf(source, view), discOf(target, view), `${INK.bond}${share > 0.5 ? "a0" : "60"}`, 1 + 3 * share);
  }
}

function mainRoads(roads: Bond[]): Bond[] {
  const sources = new Set<Place>();
  const main: Bond[] = [];
  for (const road of roads) {
    if (!sources.has(road.source) || road.count >= MAIN_ROAD_SHARE * (roads[0]?.count ?? 0)) main.push(road);
    if (main.length === MAX_ROADS) break;
    sources.add(road.source);
  }
  return main;
}

/** Draws the opened cycle, with the import to cut apart from the rest. */
function paintCycle(pen: Pen, { cycle = [], arrows }: Focus, view: View): Highlight[] {
  const discFor = (file: Place) => atLeast(discOf(file, view), SMALLEST.selection);
  const files = cycle.map((file) => ({ ...discFor(file), colour: TONES.fault }));
  for (const file of files) pen.ring(file, file.colour, 2);
  for (const [position, { source, target }] of arrows.entries()) {
    pen.arrow(discFor(source), discFor(target), position === 0 ? TONES.warning : TONES.fault, 2);
  }
  return files.filter((disc) => touchesScreen(disc, disc.r, view));
}

/** A handler of one route goes by that. A name that would be cut loses its owner first. */
function tagOf(place: Place, { cycle, routes, place: selected }: Focus): string {
  if (cycle) return `${cycle.indexOf(place) + 1}. ${place.name}`;
  if (place === selected && routes?.length === 1) return routes[0] as string;
  return place.name.length > MAX_CHARACTERS ? place.label : place.name;
}

/** Draws the selected circle with its spokes. */
function paintSpokes(pen: Pen, focus: Focus, view: View): Highlight[] {
  if (!focus.place) return [];
  const selected = atLeast(discOf(focus.place, view), SMALLEST.selection);
  const spokes = spokesOf(focus, view);
  const pins = pinsFor(
    selected,
    spokes.map(({ neighbour }) => neighbour),
    view,
  );
  const strongest = Math.max(spokes[0]?.count ?? 0, THICKEST_SPOKE_COUNT);
  const neighbours = spokes.map(({ neighbour: disc, isIncoming, isFromTests, count }) => {
    const pin = pins.get(disc.place);
    const neighbour = pin ?? atLeast(disc, SMALLEST.neighbour);
    const isTest = focus.routes?.length && isFromTests;
    const colour = isIncoming ? (isTest ? TONES.subject : INK.incoming) : INK.outgoing;
    const [from, to] = isIncoming ? [neighbour, selected] : [selected, neighbour];
    const isCrowded = spokes.length > 20 || isGroup(selected.place);
    pen.arrow(from, to, isCrowded ? `${colour}70` : colour, 1 + Math.floor((3 * count) / strongest));
    if (pin) pen.pointer(pin, selected, colour);
    else pen.ring(neighbour, colour, 1.5);
    return { ...neighbour, colour };
  });
  const tone = focus.marks.get(focus.place);
  if (!selected.open) pen.fill(selected, tone ? TONES[tone] : ownShades(focus.place).bright);
  pen.ring(selected, tone && selected.open ? TONES[tone] : INK.text, 2.5);
  return [{ ...selected, colour: INK.text }, ...neighbours].filter((disc) => touchesScreen(disc, disc.r, view));
}
