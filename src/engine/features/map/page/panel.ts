import type { Atlas } from "./atlas.ts";
import type { Chart } from "./chart.ts";
import type { Overlay } from "./data.ts";
import { aside, button, counted, element } from "./dom.ts";
import type { Focus } from "./focus.ts";
import { filesIn, isGroup, isSymbol, lineageOf, type Place } from "./place.ts";
import { type Entry, locationOf, type sectionMaker, swatch } from "./rows.ts";

/** What the parts of the panel are made from, and what they can do. */
export interface PanelContext {
  atlas: Atlas;
  chart: Chart;
  section: ReturnType<typeof sectionMaker>;
  choose(place: Place | undefined): void;
  frame(places: Place[]): void;
  /** Follows the impact to any depth. */
  deepen(): void;
}

const LEGEND_ROWS = 10;

const sizeOf = (place: Place) => (isGroup(place) ? counted(filesIn(place).length, "file") : place.kind);

/** The main parts and the central symbols, shown while nothing is selected. */
export function overviewPanel({ atlas, chart, section }: PanelContext): Node[] {
  const sized = (place: Place) => ({ place, note: sizeOf(place) });
  const central = atlas.data.central.flatMap((id) => atlas.place(id) ?? []);
  return [
    ...section(chart.grouping === "folder" ? "Folders" : "Communities", "", chart.groups.map(sized), LEGEND_ROWS),
    ...section("Most central", "", central.map(sized)),
    ...section("Not on the map", "", atlas.data.unseen, 3),
  ];
}

export function overlayPanel({ title, about, lists }: Overlay, { atlas, section }: PanelContext): Node[] {
  const sections = lists.flatMap((list) => {
    const entries = list.marks.map(({ id, ...mark }): Entry => {
      const place = atlas.place(id);
      return place ? { place, ...mark } : id;
    });
    return section(list.title, list.tone, entries);
  });
  return [element("header", "finding", element("h2", "", title)), ...about.map(aside), ...sections];
}

/** The selection's name and location, and the way out to the groups and the file around it. */
export function selectionHeading(place: Place, { choose }: PanelContext): HTMLElement {
  const around = lineageOf(place).slice(1).reverse();
  const crumbs = around.map((outer) => button("link", () => choose(outer), outer.label));
  return element(
    "header",
    "selection",
    element(
      "nav",
      "",
      button("link", () => choose(undefined), "Overview"),
      ...crumbs,
    ),
    element("h2", "", place.symbol ? place.name : place.label),
    element("p", "location", place.symbol ? locationOf(place) : place.name),
    element("p", "facts", swatch(place), sizeOf(place)),
  );
}

/** For a file or a group: its neighbours, by the number of uses. */
export function bondSections({ place, bonds }: Focus, { section }: PanelContext): Node[] {
  const entries = (end: "source" | "target") =>
    bonds.filter((bond) => bond[end] !== place).map((bond) => ({ place: bond[end], note: counted(bond.count, "use") }));
  return [...section("Used by", "incoming", entries("source")), ...section("Uses", "outgoing", entries("target"))];
}

export function memberSection(place: Place, { section }: PanelContext): Node[] {
  const members = place.children.toSorted((a, b) => b.weight - a.weight);
  const noteOf = (member: Place) =>
    isGroup(member) || isSymbol(member) ? sizeOf(member) : counted(member.children.length, "symbol");
  return section(
    "Contains",
    "",
    members.map((member) => ({ place: member, note: noteOf(member) })),
  );
}
