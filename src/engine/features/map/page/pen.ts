import { INK } from "./colours.ts";
import { type Label, type LabelStyle, LINE_HEIGHTS } from "./labels.ts";
import type { Disc } from "./scene.ts";

const FONT_FAMILY = "Inter, system-ui, sans-serif";
const FONTS: Record<LabelStyle, string> = {
  heading: `600 16px ${FONT_FAMILY}`,
  title: `600 12px ${FONT_FAMILY}`,
  inner: `500 11px ${FONT_FAMILY}`,
  tag: `500 12px ${FONT_FAMILY}`,
};
const ARROW_LENGTH = 7;

/** Draws circles, arrows and labels on a canvas. */
export class Pen {
  readonly #context: CanvasRenderingContext2D;
  readonly #widths = new Map<string, number>();

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
  }

  clear(width: number, height: number): void {
    this.#context.fillStyle = INK.background;
    this.#context.fillRect(0, 0, width, height);
  }

  /** A curve from rim to rim. It bends to its right, so that two opposite arrows lie apart. */
  arrow(from: Disc, to: Disc, colour: string, width: number): void {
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

  label({ text, detail, style, x, y, width, height }: Label, colour: string, plate: string): void {
    const context = this.#context;
    if (style === "tag") {
      context.fillStyle = plate;
      context.beginPath();
      context.roundRect(x - width / 2, y - height / 2, width, height, 6);
      context.fill();
    }
    context.fillStyle = colour;
    context.textAlign = "center";
    context.textBaseline = "middle";
    const write = (line: string, lineStyle: LabelStyle, top: number) => {
      context.font = FONTS[lineStyle];
      context.fillText(line, Math.round(x), Math.round(top + LINE_HEIGHTS[lineStyle] / 2) + 0.5);
    };
    write(text, style, y - height / 2);
    if (detail) write(detail, "inner", y - height / 2 + LINE_HEIGHTS[style]);
  }

  /** A triangle in `pin` that points away from `centre`. It has a dark ground, so as not to seem a part of what lies beneath. */
  pointer(pin: Disc, centre: Disc, colour: string): void {
    const context = this.#context;
    const heading = Math.atan2(pin.y - centre.y, pin.x - centre.x);
    this.fill(pin, INK.background);
    context.fillStyle = colour;
    context.beginPath();
    for (const turn of [0, 2.4, -2.4]) {
      const corner = rimPoint({ ...pin, r: pin.r - 1 }, heading + turn);
      context.lineTo(corner.x, corner.y);
    }
    context.fill();
  }

  /** A line from a circle's rim to the nearest point of its label. */
  tether(disc: Disc, { x, y, width, height }: Label, colour: string): void {
    const context = this.#context;
    const endX = Math.min(Math.max(disc.x, x - width / 2 + 3), x + width / 2 - 3);
    const endY = Math.min(Math.max(disc.y, y - height / 2), y + height / 2);
    const start = rimPoint(disc, Math.atan2(endY - disc.y, endX - disc.x));
    context.strokeStyle = colour;
    context.lineWidth = 1;
    context.setLineDash([2, 2]);
    context.beginPath();
    context.moveTo(start.x, start.y);
    context.lineTo(endX, endY);
    context.stroke();
    context.setLineDash([]);
  }

  measure = (text: string, style: LabelStyle): number => {
    const key = `${style} ${text}`;
    let width = this.#widths.get(key);
    if (width === undefined) {
      this.#context.font = FONTS[style];
      width = this.#context.measureText(text).width;
      this.#widths.set(key, width);
    }
    return width;
  };

  fill(disc: Disc, colour: string): void {
    this.#trace(disc);
    this.#context.fillStyle = colour;
    this.#context.fill();
  }

  ring(disc: Disc, colour: string, width: number): void {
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
