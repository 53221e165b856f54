import type { Address } from "./address.ts";
import type { Overlay } from "./data.ts";
import { button, byId, element } from "./dom.ts";
import type { Focus } from "./focus.ts";
import type { Grouping } from "./groups.ts";
import { isSymbol, type Place } from "./place.ts";
import { locationOf } from "./rows.ts";

const inputsOf = (id: string) => byId(id).querySelectorAll("input");

/** The switches under the map. Each asks for a change of the address, and `showControls` then sets them from it. */
export function attachControls(overlays: Overlay[], change: (changes: Partial<Address>) => void): void {
  for (const radio of inputsOf("grouping")) {
    radio.addEventListener("change", () => change({ group: radio.value as Grouping }));
  }
  for (const box of inputsOf("roles")) box.addEventListener("change", () => change({ [box.name]: box.checked }));
  for (const { id, title } of overlays) {
    const toggle = () =>
      change({ overlay: control.ariaPressed === "true" ? undefined : id, node: undefined, cycle: undefined });
    const control = Object.assign(button("", toggle, title), { value: id });
    byId("overlays").append(control);
  }
}

export function showControls({ group, tests, data, overlay }: Address, focus: Focus): void {
  for (const radio of inputsOf("grouping")) radio.checked = radio.value === group;
  for (const box of inputsOf("roles")) box.checked = box.name === "tests" ? tests : data;
  for (const control of byId("overlays").querySelectorAll("button")) {
    control.ariaPressed = String(control.value === overlay);
  }
  const entry = (className: string, text: string) => element("span", className, text);
  const key = [
    ...(focus.place ? [entry("incoming", "uses it"), entry("outgoing", "it uses")] : []),
    ...(focus.routes?.length && tests ? [entry("subject", "tests it")] : []),
    ...[...focus.key].map(([tone, titles]) => entry(tone, [...titles].join(", "))),
  ];
  byId("key").replaceChildren(
    ...(key.length > 0 ? key : ["Click a circle to open it. An arrow points at what is used."]),
  );
}

export function showTooltip(place: Place | undefined, x: number, y: number): void {
  const tooltip = byId("tooltip");
  tooltip.hidden = !place;
  if (!place) return;
  const detail = isSymbol(place) ? `${place.kind} · ${locationOf(place)}` : locationOf(place);
  tooltip.replaceChildren(element("strong", "", place.name || place.label), detail);
  const { clientWidth, clientHeight } = byId("map");
  const left = Math.min(x + 14, clientWidth - tooltip.offsetWidth - 8);
  const top = Math.min(y + 18, clientHeight - tooltip.offsetHeight - 8);
  tooltip.style.translate = `${left}px ${top}px`;
}

/** `actions` go by key. A zoom button has its key as its value. */
export function attachShortcuts(actions: Map<string, () => void>): void {
  addEventListener("keydown", (event) => {
    const action = event.ctrlKey || event.metaKey ? undefined : actions.get(event.key);
    if (action) event.preventDefault();
    action?.();
  });
  for (const control of byId("zoom").querySelectorAll("button")) {
    control.addEventListener("click", () => actions.get(control.value)?.());
  }
}
