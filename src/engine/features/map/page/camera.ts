import { select } from "d3-selection";
import "d3-transition";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { placed } from "./layout.ts";
import type { Place } from "./place.ts";

const FRAME_MARGIN = 22;
const FLIGHT_MS = 550;
/** How far one can zoom, as multiples of the scale that shows everything. */
const ZOOM_RANGE = { out: 1 / 3, in: 20_000 };

/** Which part of the map a canvas shows: panning, zooming and flights. */
export class Camera {
  readonly #canvas: HTMLCanvasElement;
  readonly #zoom = zoom<HTMLCanvasElement, unknown>().clickDistance(4);
  /** What a flight last brought into view, until the user moves on from it. */
  #framed: Place[] | undefined;
  #size: { width: number; height: number };

  constructor(canvas: HTMLCanvasElement, onMove: () => void) {
    this.#canvas = canvas;
    this.#size = this.#measure();
    this.#zoom.on("zoom", ({ sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      if (sourceEvent) this.#framed = undefined;
      onMove();
    });
    select(canvas).call(this.#zoom).on("dblclick.zoom", null);
  }

  get view() {
    const { k, x, y } = zoomTransform(this.#canvas);
    return { k, x, y, ...this.#size };
  }

  /** Shows all of a new map at once. */
  reset(groups: Place[]): void {
    this.#framed = groups;
    const overview = this.#framing(groups);
    this.#zoom.scaleExtent([overview.k * ZOOM_RANGE.out, overview.k * ZOOM_RANGE.in]);
    this.#zoom.transform(select(this.#canvas), overview);
  }

  flyTo(places: Place[]): void {
    this.#framed = places;
    this.#zoom.transform(this.#flight(), this.#framing(places));
  }

  zoomBy(factor: number): void {
    this.#framed = undefined;
    this.#zoom.scaleBy(this.#flight(), factor);
  }

  /** Fits what was framed into the canvas's new size. A view that the user chose keeps its middle. */
  refit(): void {
    const { k, x, y, width, height } = this.view;
    this.#size = this.#measure();
    const [dx, dy] = [(this.#size.width - width) / 2, (this.#size.height - height) / 2];
    if (dx === 0 && dy === 0) return;
    const next = this.#framed ? this.#framing(this.#framed) : zoomIdentity.translate(x + dx, y + dy).scale(k);
    this.#zoom.transform(select(this.#canvas), next);
  }

  #measure() {
    return { width: this.#canvas.clientWidth, height: this.#canvas.clientHeight };
  }

  #flight() {
    const canvas = select(this.#canvas);
    return matchMedia("(prefers-reduced-motion: reduce)").matches ? canvas : canvas.transition().duration(FLIGHT_MS);
  }

  #framing(places: Place[]): ZoomTransform {
    if (places.length === 0) return zoomIdentity;
    const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (const { x, y, r } of places.map(placed)) {
      [box.left, box.right] = [Math.min(box.left, x - r), Math.max(box.right, x + r)];
      [box.top, box.bottom] = [Math.min(box.top, y - r), Math.max(box.bottom, y + r)];
    }
    const { left, right, top, bottom } = box;
    const { width, height } = this.#size;
    const room = (length: number) => Math.max(length - 2 * FRAME_MARGIN, 1);
    const k = Math.min(room(width) / (right - left), room(height) / (bottom - top));
    return zoomIdentity.translate((width - k * (left + right)) / 2, (height - k * (top + bottom)) / 2).scale(k);
  }
}
