import { communityColour, INK, type Shades, shadesOf } from "./colours.ts";
import type { Focus } from "./focus.ts";
import type { Bond, Place } from "./graph.ts";
import { chooseLabels, type Label, type LabelStyle } from "./labels.ts";
import { type Disc, discOf, spokesOf, touchesScreen, type View } from "./scene.ts";

export interface Frame {
  view: View;
  discs: Disc[];
  /** The strongest bonds between groups. */
  roads: Bond[];
  focus: Focus | undefined;
  hovered: Place | undefined;
}

const FONT_FAMILY = "Inter, system-ui, sans-serif";
const FONTS = { title: `600 13px ${FONT_FAMILY}`, tag: `500 12px ${FONT_FAMILY}`, inner: `500 11px ${FONT_FAMILY}` };
const THICKEST_SPOKE_COUNT = 12;
const SMALLEST_SELECTION = 6;
/** A dimmed circle keeps its label only if it is large enough to steer by. */
const LANDMARK_RADIUS = 60;
const ARROW_LENGTH = 7;

export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #shades: Shades[];
  readonly #impactShades = shadesOf(INK.impact);
  readonly #widths = new Map<string, number>();

  constructor(context: CanvasRenderingContext2D, communities: string[]) {
    this.#context = context;
    this.#shades = communities.map((_, community) => shadesOf(communityColour(community)));
  }

  paint({ view, discs, roads, focus, hovered }: Frame): void {
    this.#context.fillStyle = INK.background;
    this.#context.fillRect(0, 0, view.width, view.height);
    if (!focus) this.#roads(roads, view);
    for (const disc of discs) this.#disc(disc, focus);
    const highlighted = focus ? this.#focus(focus, view) : [];
    if (hovered) this.#ring(discOf(hovered, view), INK.text, 1);
    const named = discs.filter(
      ({ place, r }) => !focus || focus.lit.has(place) || !place.parent || r >= LANDMARK_RADIUS,
    );
    const labels = chooseLabels(named, highlighted, view, (text, style) => this.#measure(text, style));
    for (const label of labels) this.#label(label, focus);
  }

  #shadesFor(place: Place): Shades {
    return this.#shades[place.community] ?? this.#impactShades;
  }

  #disc(disc: Disc, focus: Focus | undefined): void {
    const { place, open } = disc;
    const isLit = focus?.lit.has(place) ?? true;
    const isAffected = open ? focus?.impact.has(place) : focus?.affected.has(place);
    const shades = isAffected ? this.#impactShades : this.#shadesFor(place);
    if (!open) {
      this.#fill(disc, isLit ? shades.solid : place.kind === "file" ? shades.faded : shades.dimmed);
      return;
    }
    // Symbols within symbols are told apart by their rims, which spares filling the same pixels over and over.
    if (place.kind === "group") this.#fill(disc, isLit ? shades.ground : shades.fadedGround);
    if (place.kind === "file" && isLit) this.#fill(disc, this.#shadesFor(place).hollow);
    this.#ring(disc, isLit ? shades.rim : shades.faded, 1);
  }

  #roads(roads: Bond[], view: View): void {
    const strongest = roads[0]?.count ?? 1;
    for (const road of roads) {
      const share = Math.sqrt(road.count / strongest);
      this.#context.globalAlpha = 0.3 + 0.45 * share;
      this.#arrow(discOf(road.source, view), discOf(road.target, view), INK.bond, 1 + 4 * share);
    }
    this.#context.globalAlpha = 1;
  }

  /** Draws the selected circle with its spokes, and returns the circles that it marked. */
  #focus(focus: Focus, view: View): Disc[] {
    const disc = discOf(focus.place, view);
    const selected = { ...disc, r: Math.max(disc.r, SMALLEST_SELECTION) };
    const spokes = spokesOf(focus, view);
    const strongest = Math.max(spokes[0]?.count ?? 0, THICKEST_SPOKE_COUNT);
    for (const { neighbour, isIncoming, count } of spokes) {
      const colour = isIncoming ? INK.incoming : INK.outgoing;
      const [from, to] = isIncoming ? [neighbour, selected] : [selected, neighbour];
      this.#context.globalAlpha = spokes.length > 20 ? 0.6 : 0.9;
      this.#arrow(from, to, colour, 1 + Math.floor((3 * count) / strongest));
      this.#context.globalAlpha = 1;
      this.#ring(neighbour, colour, 1.5);
    }
    if (!selected.open) this.#fill(selected, this.#shadesFor(focus.place).bright);
    this.#ring(selected, INK.text, 2.5);
    return [selected, ...spokes.map((spoke) => spoke.neighbour)].filter((disc) => touchesScreen(disc, disc.r, view));
  }

  /** A curve from rim to rim. It bends to its right, so that two opposite arrows lie apart. */
  #arrow(from: Disc, to: Disc, colour: string, width: number): void {
    const context = this.#context;
    const heading = Math.atan2(to.y - from.y, to.x - from.x);
    const start = rimPoint(from, heading + 0.2);
    const tip = rimPoint(to, heading + Math.PI - 0.2);
    const length = ARROW_LENGTH + 1.5 * width;
    const bend = { x: (start.x + tip.x) / 2 - (tip.y - start.y) / 8, y: (start.y + tip.y) / 2 + (tip.x - start.x) / 8 };
    const backwards = Math.atan2(bend.y - tip.y, bend.x - tip.x);
    const end = rimPoint({ ...tip, r: length * 0.9 }, backwards);
    context.strokeStyle = context.fillStyle = colour;
    context.lineWidth = width;
    context.beginPath();
    context.moveTo(start.x, start.y);
    context.quadraticCurveTo(bend.x, bend.y, end.x, end.y);
    context.stroke();
    context.beginPath();
    context.moveTo(tip.x, tip.y);
    for (const side of [-0.42, 0.42]) {
      const corner = rimPoint({ ...tip, r: length }, backwards + side);
      context.lineTo(corner.x, corner.y);
    }
    context.fill();
  }

  #label({ place, text, style, x, y, width, height }: Label, focus: Focus | undefined): void {
    const context = this.#context;
    const isSelected = place === focus?.place;
    if (style !== "inner") {
      context.fillStyle = isSelected ? INK.text : INK.plate;
      context.beginPath();
      context.roundRect(x - width / 2, y - height / 2, width, height, 6);
      context.fill();
    }
    const plain = (focus?.lit.has(place) ?? true) ? INK.text : INK.fadedText;
    const colour = style === "title" ? this.#shadesFor(place).bright : plain;
    context.fillStyle = isSelected ? INK.background : colour;
    context.font = FONTS[style];
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillText(text, Math.round(x), Math.round(y) + 0.5);
  }

  #measure(text: string, style: LabelStyle): number {
    const key = `${style} ${text}`;
    let width = this.#widths.get(key);
    if (width === undefined) {
      this.#context.font = FONTS[style];
      width = this.#context.measureText(text).width;
      this.#widths.set(key, width);
    }
    return width;
  }

  #fill(disc: Disc, colour: string): void {
    this.#trace(disc);
    this.#context.fillStyle = colour;
    this.#context.fill();
  }

  #ring(disc: Disc, colour: string, width: number): void {
    this.#trace({ ...disc, r: Math.max(disc.r, 2) });
    this.#context.strokeStyle = colour;
    this.#context.lineWidth = width;
    this.#context.stroke();
  }

  #trace({ x, y, r }: Disc): void {
    this.#context.beginPath();
    this.#context.arc(x, y, r, 0, 2 * Math.PI);
  }
}

const rimPoint = ({ x, y, r }: Pick<Disc, "x" | "y" | "r">, angle: number) => ({
  x: x + r * Math.cos(angle),
  y: y + r * Math.sin(angle),
});
