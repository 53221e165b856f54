import { communityColour } from "./colours.ts";
import { fileOf, isSymbol, type Place } from "./graph.ts";

/** Strings become text nodes. The page builds all its content here and never from HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
) {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

export function byId<Found extends HTMLElement>(id: string): Found {
  const found = document.querySelector<Found>(`#${id}`);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

export function swatch(place: Place): HTMLElement {
  const dot = element("span", "swatch");
  dot.style.background = communityColour(place.community);
  return dot;
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function locationOf(place: Place): string {
  if (place.kind === "group") return counted(place.children.length, "file");
  return isSymbol(place) ? `${fileOf(place).id}:${place.line}` : place.id;
}

/** `Session.refresh` for a method, and the plain label for anything outermost. */
export const fullName = (place: Place): string =>
  place.parent && isSymbol(place.parent) ? `${fullName(place.parent)}.${place.label}` : place.label;

/** A line of a list: colour, name, a note on the right and the location below. */
export function placeRow(place: Place, note: string, choose: (place: Place) => void): HTMLButtonElement {
  const row = element(
    "button",
    "row",
    swatch(place),
    element("span", "name", fullName(place)),
    element("span", "note", note),
  );
  if (place.kind !== "group") row.append(element("span", "where", locationOf(place)));
  row.title = fullName(place);
  row.addEventListener("click", () => choose(place));
  return row;
}
