import * as d3 from "d3";
import type { Focus } from "./focus.ts";
import type { Bond, Place } from "./graph.ts";
import { DOT_RADIUS, movePlace } from "./layout.ts";
import { Painter } from "./paint.ts";
import { type Disc, discOf, placeAt, type View, visibleDiscs } from "./scene.ts";

export interface StageEvents {
  select(place: Place | undefined): void;
  hover(place: Place | undefined, x: number, y: number): void;
}

const MAX_SCALE = 14;
/** Framing stops here, so that a lone symbol is seen among its neighbours. */
const MAX_FRAMING_SCALE = 24 / DOT_RADIUS;
const FRAME_MARGIN = 44;
const FLIGHT_MS = 550;

/** The canvas with its camera: drawing on demand, panning, zooming, dragging and picking. */
export class Stage {
  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #painter: Painter;
  readonly #zoom = d3.zoom<HTMLCanvasElement, unknown>().clickDistance(4);
  #groups: Place[] = [];
  #roads: Bond[] = [];
  #discs: Disc[] = [];
  #focus: Focus | undefined;
  #hovered: Place | undefined;
  #isDrawPending = false;

  constructor(canvas: HTMLCanvasElement, communities: string[], events: StageEvents) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.#canvas = canvas;
    this.#context = context;
    this.#painter = new Painter(context, communities);

    const under = (event: MouseEvent) => placeAt(this.#discs, event.offsetX, event.offsetY);
    const hover = (place: Place | undefined, { offsetX = 0, offsetY = 0 } = {}) => {
      events.hover(place, offsetX, offsetY);
      canvas.style.cursor = place && place === this.#focus?.place ? "move" : "";
      if (place !== this.#hovered) this.#requestDraw();
      this.#hovered = place;
    };
    this.#zoom.on("start", () => hover(undefined)).on("zoom", () => this.#requestDraw());
    d3.select(canvas)
      .call(this.#dragging())
      .call(this.#zoom)
      .on("dblclick.zoom", (event: MouseEvent) => this.#approach(under(event)))
      .on("click", (event: MouseEvent) => events.select(under(event)))
      .on("mousemove", (event: MouseEvent) => hover(event.buttons ? undefined : under(event), event))
      .on("mouseleave", () => hover(undefined));
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  show(groups: Place[], roads: Bond[]): void {
    this.#groups = groups;
    this.#roads = roads;
    const overview = this.#framing(groups);
    this.#zoom.scaleExtent([overview.k / 3, MAX_SCALE]).transform(d3.select(this.#canvas), overview);
  }

  highlight(focus: Focus | undefined): void {
    this.#focus = focus;
    this.#requestDraw();
  }

  flyTo(places: Place[]): void {
    this.#zoom.transform(this.#flight(), this.#framing(places));
  }

  zoomBy(factor: number): void {
    this.#zoom.scaleBy(this.#flight(), factor);
  }

  #approach(place: Place | undefined): void {
    this.flyTo(place ? [place] : this.#groups);
  }

  #flight() {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    return d3
      .select(this.#canvas)
      .transition()
      .duration(isStill ? 0 : FLIGHT_MS);
  }

  #view(): View {
    const { k, x, y } = d3.zoomTransform(this.#canvas);
    return { k, x, y, width: this.#canvas.clientWidth, height: this.#canvas.clientHeight };
  }

  #framing(places: Place[]): d3.ZoomTransform {
    const { width, height } = this.#view();
    const [left = 0, right = 0] = d3.extent(places.flatMap(({ x, r }) => [x - r, x + r]));
    const [top = 0, bottom = 0] = d3.extent(places.flatMap(({ y, r }) => [y - r, y + r]));
    const room = (length: number) => Math.max(length - 2 * FRAME_MARGIN, 1);
    const k = Math.min(room(width) / (right - left), room(height) / (bottom - top), MAX_FRAMING_SCALE);
    return d3.zoomIdentity.translate((width - k * (left + right)) / 2, (height - k * (top + bottom)) / 2).scale(k);
  }

  /** A drag moves the selected circle. Any other drag, or one in a circle that fills the screen, is left to pan. */
  #dragging() {
    const grab = ({ x, y }: { x: number; y: number }) => {
      if (!this.#focus) return undefined;
      const view = this.#view();
      const disc = discOf(this.#focus.place, view);
      const isHeld = Math.hypot(disc.x - x, disc.y - y) <= Math.max(disc.r, 6);
      return isHeld && disc.r < Math.min(view.width, view.height) / 3 ? disc : undefined;
    };
    return d3
      .drag<HTMLCanvasElement, unknown, Disc | undefined>()
      .container(this.#canvas)
      .clickDistance(4)
      .subject(grab)
      .on("drag", ({ subject, dx, dy }: d3.D3DragEvent<HTMLCanvasElement, unknown, Disc>) => {
        const { k } = this.#view();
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
    const view = this.#view();
    const width = Math.round(view.width * devicePixelRatio);
    const height = Math.round(view.height * devicePixelRatio);
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#discs = visibleDiscs(this.#groups, view);
    this.#painter.paint({ view, discs: this.#discs, roads: this.#roads, focus: this.#focus, hovered: this.#hovered });
  }
}
