import { type D3DragEvent, drag } from "d3-drag";
import { select } from "d3-selection";
import { Camera } from "./camera.ts";
import type { Chart } from "./chart.ts";
import type { Focus } from "./focus.ts";
import { labelAt } from "./labels.ts";
import { movePlace } from "./layout.ts";
import { type Picture, paint } from "./paint.ts";
import { Pen } from "./pen.ts";
import type { Place } from "./place.ts";
import { type Disc, discOf, placeAt, type View } from "./scene.ts";

export interface StageEvents {
  select(place: Place | undefined): void;
  /** A double click, whose first half has selected something. */
  approach(): void;
  hover(place: Place | undefined, x: number, y: number): void;
}

/** The canvas: drawing on demand, picking and dragging. */
export class Stage {
  readonly camera: Camera;
  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #pen: Pen;
  #shown: { chart: Chart; focus: Focus } | undefined;
  #picture: Picture = { discs: [], labels: [] };
  #hovered: Place | undefined;
  #isDrawPending = false;

  constructor(canvas: HTMLCanvasElement, events: StageEvents) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.#canvas = canvas;
    this.#context = context;
    this.#pen = new Pen(context);

    const hover = (place: Place | undefined, { offsetX = 0, offsetY = 0 } = {}) => {
      events.hover(place, offsetX, offsetY);
      canvas.style.cursor = place && place === this.#shown?.focus.place ? "move" : "";
      if (place !== this.#hovered) this.#requestDraw();
      this.#hovered = place;
    };
    // Dragging is attached first, so that it takes a press before panning does.
    select(canvas)
      .call(this.#dragging())
      .on("click", (event: MouseEvent) => (event.detail > 1 ? events.approach() : events.select(this.#under(event))))
      .on("mousemove", (event: MouseEvent) => hover(event.buttons ? undefined : this.#under(event), event))
      .on("mouseleave", () => hover(undefined));
    this.camera = new Camera(canvas, () => {
      hover(undefined);
      this.#requestDraw();
    });
    new ResizeObserver(() => {
      this.camera.refit();
      this.#draw();
    }).observe(canvas);
  }

  show(chart: Chart, focus: Focus): void {
    const isNew = chart !== this.#shown?.chart;
    this.#shown = { chart, focus };
    if (isNew) this.camera.reset(chart.groups);
    this.#requestDraw();
  }

  /** A label stands for its place, whatever lies beneath it. */
  #under({ offsetX, offsetY }: MouseEvent): Place | undefined {
    const { labels, discs } = this.#picture;
    return labelAt(labels, offsetX, offsetY)?.place ?? placeAt(discs, offsetX, offsetY);
  }

  #view(): View {
    return { ...this.camera.view, opened: this.#shown?.focus.opened ?? new Set() };
  }

  /** A drag moves the selected circle. Any other drag, or one in a circle that fills the screen, is left to pan. */
  #dragging() {
    const grab = ({ x, y }: { x: number; y: number }) => {
      const place = this.#shown?.focus.place;
      if (!place) return undefined;
      const view = this.#view();
      const disc = discOf(place, view);
      const isHeld = Math.hypot(disc.x - x, disc.y - y) <= Math.max(disc.r, 6);
      return isHeld && disc.r < Math.min(view.width, view.height) / 3 ? disc : undefined;
    };
    return drag<HTMLCanvasElement, unknown, Disc | undefined>()
      .container(this.#canvas)
      .clickDistance(4)
      .subject(grab)
      .on("drag", ({ subject, dx, dy }: D3DragEvent<HTMLCanvasElement, unknown, Disc>) => {
        const { k } = this.camera.view;
        movePlace(subject.place, dx / k, dy / k);
        this.#requestDraw();
      });
  }

  #requestDraw(): void {
    if (!this.#isDrawPending) requestAnimationFrame(() => this.#draw());
    this.#isDrawPending = true;
  }

  #draw(): void {
    this.#isDrawPending = false;
    if (!this.#shown) return;
    const view = this.#view();
    const width = Math.round(view.width * devicePixelRatio);
    const height = Math.round(view.height * devicePixelRatio);
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#picture = paint(this.#pen, { ...this.#shown, view, hovered: this.#hovered });
  }
}
