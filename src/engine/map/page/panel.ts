import { counted, element, fullName, locationOf, placeRow, swatch } from "./dom.ts";
import type { Focus } from "./focus.ts";
import { type Atlas, fileOf, isSymbol, type Place, type Use, within } from "./graph.ts";

export interface PanelActions {
  choose(place: Place | undefined): void;
  frame(places: Place[]): void;
}

type Entry = [place: Place, note: string];

const FIRST_ROWS = 6;
const LEGEND_ROWS = 14;
const MORE_ROWS = 100;
const CENTRAL_SYMBOLS = 30;

/** The legend and the central symbols, shown while nothing is selected. */
export function overviewPanel({ places }: Atlas, groups: Place[], title: string, actions: PanelActions): Node[] {
  const ranked = places
    .filter((place) => isSymbol(place) && place.incoming.length + place.outgoing.length > 0)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, CENTRAL_SYMBOLS);
  // Declarations that merge, such as an interface and its namespace, are listed once.
  const namesakes = Map.groupBy(ranked, (place) => `${fileOf(place).id}#${fullName(place)}`);
  const central = [...namesakes.values()].flatMap((declarations) => declarations.slice(0, 1));
  return [
    ...section(
      title,
      "legend",
      groups.map((group) => [group, locationOf(group)]),
      actions,
      LEGEND_ROWS,
    ),
    ...section(
      "Most central",
      "central",
      central.map((place) => [place, place.kind]),
      actions,
    ),
  ];
}

export function focusPanel(focus: Focus, { communities }: Atlas, actions: PanelActions): Node[] {
  const { place } = focus;
  const back = element("button", "link", "← Overview");
  back.addEventListener("click", () => actions.choose(undefined));
  const heading = element(
    "header",
    "selection",
    back,
    element("h2", "", fullName(place)),
    element("p", "location", locationOf(place)),
  );
  if (place.kind !== "group")
    heading.append(element("p", "facts", `${place.kind} in`, swatch(place), communities[place.community] ?? ""));

  const members = place.children.toSorted((a, b) => b.r - a.r);
  const noteOf = (member: Place) => (isSymbol(member) ? member.kind : counted(within(member).length - 1, "symbol"));
  return [
    heading,
    ...(place.kind === "group" ? [] : [impactSummary(focus, actions)]),
    ...(isSymbol(place) ? symbolSections(focus, actions) : bondSections(focus, actions)),
    ...section("Affected files", "impact", affectedFiles(focus), actions),
    ...section(
      "Contains",
      "members",
      members.map((member) => [member, noteOf(member)]),
      actions,
    ),
  ];
}

function impactSummary(focus: Focus, actions: PanelActions): HTMLElement {
  if (focus.impact.size === 0) return element("p", "aside", "Nothing else on the map is certain to depend on it.");
  const symbols = [...focus.impact].filter(isSymbol).length;
  const files = counted(affectedFiles(focus).length, "file");
  const summary = element(
    "button",
    "reach",
    `A change can reach ${symbols > 0 ? `${counted(symbols, "symbol")} in ` : ""}${files}`,
    element("span", "note", "Show"),
  );
  summary.addEventListener("click", () => actions.frame([focus.place, ...focus.impact]));
  return summary;
}

function affectedFiles({ impact }: Focus): Entry[] {
  return [...Map.groupBy(impact, fileOf)]
    .map(([file, reached]) => ({ file, symbols: reached.filter(isSymbol).length }))
    .sort((a, b) => b.symbols - a.symbols)
    .map(({ file, symbols }) => [file, symbols > 0 ? counted(symbols, "symbol") : "top level"]);
}

function symbolSections({ incoming, outgoing }: Focus, actions: PanelActions): Node[] {
  const entries = (uses: Use[], end: "source" | "target", areCalls: boolean): Entry[] => {
    const chosen = uses
      .filter((use) => (use.relation === "calls") === areCalls)
      .sort((a, b) => Number(b.certain) - Number(a.certain) || b[end].rank - a[end].rank);
    return [...Map.groupBy(chosen, (use) => use[end])].map(([place, [use]]) => [
      place,
      use?.certain ? (areCalls ? "" : use.relation) : "possible",
    ]);
  };
  return [
    ...section("Callers", "incoming", entries(incoming, "source", true), actions),
    ...section("Callees", "outgoing", entries(outgoing, "target", true), actions),
    ...section("Used by", "incoming", entries(incoming, "source", false), actions),
    ...section("Uses", "outgoing", entries(outgoing, "target", false), actions),
  ];
}

function bondSections({ place, bonds }: Focus, actions: PanelActions): Node[] {
  const entries = (end: "source" | "target"): Entry[] =>
    bonds.filter((bond) => bond[end] !== place).map((bond) => [bond[end], counted(bond.count, "use")]);
  return [
    ...section("Used by", "incoming", entries("source"), actions),
    ...section("Uses", "outgoing", entries("target"), actions),
  ];
}

/** A titled list that grows on request, so that thousands of callers cost nothing. An empty one is left out. */
function section(
  title: string,
  className: string,
  entries: Entry[],
  actions: PanelActions,
  firstRows = FIRST_ROWS,
): Node[] {
  if (entries.length === 0) return [];
  const rows = element("div", "");
  const more = element("button", "link");
  const grow = (count: number) => {
    const next = entries.slice(rows.childElementCount, rows.childElementCount + count);
    rows.append(...next.map(([place, note]) => placeRow(place, note, actions.choose)));
    more.hidden = rows.childElementCount === entries.length;
    more.textContent = `${(entries.length - rows.childElementCount).toLocaleString("en")} more`;
  };
  more.addEventListener("click", () => grow(MORE_ROWS));
  grow(firstRows);
  const heading = element("h3", "", title, element("span", "note", entries.length.toLocaleString("en")));
  return [Object.assign(element("section", className, heading, rows, more), { ariaLabel: title })];
}
