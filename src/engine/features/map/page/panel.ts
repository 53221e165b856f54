import type { Atlas } from "./atlas.ts";
import type { Chart } from "./chart.ts";
import { button, counted, element } from "./dom.ts";
import type { Focus } from "./focus.ts";
import { filesIn, isGroup, isSymbol, lineageOf, type Place } from "./place.ts";
import { locationOf, type sectionMaker, swatch } from "./rows.ts";

/** What the parts of the panel are made from, and what they can do. */
export interface PanelContext {
  atlas: Atlas;
  chart: Chart;
  /** What the panel shows with nothing selected: the overview, or an overlay. */
  home: string;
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

/** A heading under the way out: home, then each of `around`. */
export function heading(title: string, around: Place[], { choose, home }: PanelContext, ...below: Node[]): HTMLElement {
  const crumbs = [undefined, ...around].map((outer) => button("link", () => choose(outer), outer?.label ?? home));
  return element("header", "selection", element("nav", "", ...crumbs), element("h2", "", title), ...below);
}

/** The selection's name and location. */
export function selectionHeading(place: Place, context: PanelContext): HTMLElement {
  return heading(
    place.symbol ? place.name : place.label,
    lineageOf(place).slice(1).reverse(),
    context,
    element("p", "location", place.symbol ? locationOf(place) : place.name),
    element("p", "facts", swatch(place), sizeOf(place)),
  );
}

/** For a folder that is shown as several `parts`. */
export function partsPanel(folder: string, parts: Place[], context: PanelContext): Node[] {
  const entries = parts.map((place) => ({ place, note: sizeOf(place) }));
  return [heading(folder, [], context), ...context.section("Contains", "", entries, LEGEND_ROWS)];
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
