import { groupColour } from "./colours.ts";
import { button, element } from "./dom.ts";
import { fileOf, isSymbol, type Place } from "./place.ts";

export type Choose = (place: Place) => void;

/** A line of a list. A bare string is one that leads nowhere. */
export type Entry = PlaceEntry | string;

export interface PlaceEntry {
  place: Place;
  note: string;
  /** The lines in its file to point at, in place of its declaration. */
  lines?: number[];
}

const FIRST_ROWS = 6;
const MORE_ROWS = 200;
const MAX_LINES = 3;

export function swatch(place: Place): HTMLElement {
  const dot = element("span", "swatch");
  dot.style.background = groupColour(fileOf(place).colour);
  return dot;
}

export const linesText = (lines: number[]) =>
  lines.slice(0, MAX_LINES).join(", ") + (lines.length > MAX_LINES ? ` +${lines.length - MAX_LINES}` : "");

export function locationOf(place: Place, lines?: number[]): string {
  const { symbol } = place;
  if (!symbol) return place.detail ?? "";
  if (lines?.length) return `${symbol.file}:${linesText(lines)}`;
  return isSymbol(place) ? `${symbol.file}:${symbol.line}` : symbol.file;
}

/** Colour, name, a note on the right and the location below. Where room is short, the folders give way first. */
export function placeRow({ place, note, lines }: PlaceEntry, choose: Choose): HTMLButtonElement {
  const name = place.symbol ? place.name : place.label;
  const row = button(
    "row",
    () => choose(place),
    swatch(place),
    element("span", "name", name),
    element("span", "note", note),
  );
  const location = place.symbol || place.name.includes(": ") ? locationOf(place, lines) : place.name;
  const cut = place.symbol ? location.lastIndexOf("/") + 1 : location.length;
  const where = [element("span", "folder", location.slice(0, cut)), element("span", "file", location.slice(cut))];
  const isRepeated = !place.symbol && [name, `${name}/`, "*"].includes(location);
  if (!isRepeated) row.append(element("span", "where", ...where));
  row.title = `${name}\n${location}`;
  row.dataset.id = place.id;
  return row;
}

/** Rows that are made on request, so that thousands of callers cost nothing. */
function growingList(entries: Entry[], choose: Choose, first: number, noun: string): Node[] {
  const rows = element("div", "");
  const grow = (count: number) => {
    const next = entries.slice(rows.childElementCount, rows.childElementCount + count);
    rows.append(
      ...next.map((entry) => (typeof entry === "string" ? element("p", "aside", entry) : placeRow(entry, choose))),
    );
    const left = entries.length - rows.childElementCount;
    more.hidden = left === 0;
    more.textContent = `${left.toLocaleString("en")} ${noun}`;
  };
  const more = button("link more", () => grow(MORE_ROWS));
  grow(first);
  return [rows, more];
}

/** Makes titled lists. An empty one is left out. While tests are hidden, theirs wait behind a link. */
export const sectionMaker =
  (choose: Choose, showsTests: boolean) =>
  (title: string, className: string, entries: Entry[], firstRows = FIRST_ROWS): Node[] => {
    if (entries.length === 0) return [];
    const isTest = (entry: Entry) => typeof entry !== "string" && entry.place.role === "test";
    const { tests = [], rest = [] } = Object.groupBy(entries, (entry) => (isTest(entry) ? "tests" : "rest"));
    const section = element(
      "section",
      className,
      element("h3", "", title, element("span", "note", entries.length.toLocaleString("en"))),
      ...growingList(rest, choose, firstRows, "more"),
      ...growingList(tests, choose, showsTests ? firstRows : 0, "in tests"),
    );
    section.setAttribute("aria-label", title);
    return [section];
  };
