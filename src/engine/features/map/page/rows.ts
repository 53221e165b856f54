import { groupColour } from "./colours.ts";
import { button, element, onClick } from "./dom.ts";
import { fileOf, isSymbol, type Place } from "./place.ts";

export type Choose = (entry: PlaceEntry) => void;

/** A line of a list. A bare string is one that leads nowhere. */
export type Entry = PlaceEntry | string;

export interface PlaceEntry {
  /** One with an empty id leads nowhere. */
  place: Place;
  note: string;
  /** In place of its own name. */
  name?: string;
  /** A file that is not on the map, for which `place` stands. */
  path?: string;
  /** The lines in its file to point at, in place of its declaration. */
  lines?: number[];
  /** The lines in the selection that use it. */
  usedAt?: number[];
  /** The key of the cycle that it opens, in place of `place`. */
  cycle?: string;
  /** Whether it waits with the tests, if `place` does not tell. */
  isTest?: boolean;
}

const FIRST_ROWS = 6;
const MORE_ROWS = 200;
const MAX_LINES = 3;

export function swatch(place: Place): HTMLElement {
  const dot = element("span", "swatch");
  dot.style.background = groupColour(fileOf(place).colour);
  return dot;
}

export function locationOf(place: Place): string {
  const { symbol } = place;
  if (!symbol) return place.detail ?? "";
  return isSymbol(place) ? `${symbol.file}:${symbol.line}` : symbol.file;
}

/** The first of `lines`, which never give way to a long name, and a button that lists them all at the foot of `row`. */
function linesIn(row: HTMLElement, prefix: string, lines: number[] = []): Node[] {
  if (lines.length === 0) return [];
  const shown = element("span", "lines", prefix + lines.slice(0, MAX_LINES).join(", "));
  if (lines.length <= MAX_LINES) return [shown];
  const all = element("span", "all-lines", `Lines ${lines.join(", ")}`);
  const rest = element("button", "rest", `+${lines.length - MAX_LINES}`);
  rest.ariaExpanded = "false";
  rest.addEventListener("click", (event) => {
    event.stopPropagation();
    if (all.parentNode) all.remove();
    else row.append(all);
    rest.ariaExpanded = String(all.parentNode !== null);
  });
  shown.append(" ", rest);
  return [shown];
}

/** Colour, name, a note on the right and the location below. Where room is short, the folders give way first. */
export function placeRow(entry: PlaceEntry, choose: Choose): HTMLElement {
  const { place, note, usedAt } = entry;
  const file = entry.path ?? place.symbol?.file;
  const name = entry.name ?? (place.symbol ? place.name : place.label);
  const lines = entry.lines?.length ? entry.lines : place.symbol && isSymbol(place) ? [place.symbol.line] : [];
  const location = file ?? (place.name.includes(": ") ? locationOf(place) : place.name);
  const row = place.id ? onClick(element("div", "row"), () => choose(entry)) : element("div", "row inert");
  row.append(
    swatch(place),
    element(place.id ? "button" : "span", "name", name),
    element("span", "note", element("span", "remark", note), ...linesIn(row, note ? " at L" : "at L", usedAt)),
  );
  const cut = file ? file.lastIndexOf("/") + 1 : location.length;
  const where = [element("span", "folder", location.slice(0, cut)), element("span", "file", location.slice(cut))];
  const isRepeated = !file && [name, `${name}/`, "*"].includes(location);
  if (!isRepeated) row.append(element("span", "where", ...where, ...linesIn(row, ":", lines)));
  row.title = [name, note, location].filter(Boolean).join("\n");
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
    const isTest = (entry: Entry) => typeof entry !== "string" && (entry.isTest ?? entry.place.role === "test");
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
