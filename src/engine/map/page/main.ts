import { byId, counted, element, fullName, locationOf } from "./dom.ts";
import { type Focus, focusOn } from "./focus.ts";
import { bondsOf, fileOf, type Grouping, groupFiles, groupOf, isSymbol, type Place, readAtlas } from "./graph.ts";
import { layOut } from "./layout.ts";
import { focusPanel, overviewPanel, type PanelActions } from "./panel.ts";
import { attachSearch } from "./search.ts";
import { Stage } from "./stage.ts";

const ROADS_PER_GROUP = 1.5;
const MAX_ROADS = 60;
const ZOOM_STEP = 1.8;

const atlas = readAtlas(JSON.parse(byId("data").textContent));
const stage = new Stage(byId("map"), atlas.communities, { select, hover: showTooltip });
const panelActions: PanelActions = { choose: goTo, frame: (places) => stage.flyTo(places) };
let groups: Place[] = [];
let grouping: Grouping = "community";

function regroup(next: Grouping): void {
  grouping = next;
  groups = groupFiles(atlas, grouping);
  const bonds = bondsOf(
    atlas.uses.filter((use) => use.certain),
    groupOf,
  );
  layOut(groups, bonds);
  stage.show(groups, bonds.slice(0, Math.min(groups.length * ROADS_PER_GROUP, MAX_ROADS)));
}

function display(place: Place | undefined): Focus | undefined {
  const focus = place && focusOn(place);
  const legendTitle = grouping === "community" ? "Communities" : "Folders";
  const content = focus
    ? focusPanel(focus, atlas, panelActions)
    : overviewPanel(atlas, groups, legendTitle, panelActions);
  byId("panel").replaceChildren(...content);
  byId("panel").scrollTop = 0;
  byId("key").hidden = !focus;
  stage.highlight(focus);
  return focus;
}

/** The address holds the selection, so the browser's Back works and a link can point at a symbol. */
function select(place: Place | undefined): Focus | undefined {
  const parameters = new URLSearchParams(place && { node: place.id });
  if (place !== addressedPlace()) history.pushState(null, "", `#${parameters}`);
  return display(place);
}

function addressedPlace(): Place | undefined {
  const id = new URLSearchParams(location.hash.slice(1)).get("node");
  return [...groups, ...atlas.places].find((place) => place.id === id);
}

/** Selects a place and brings it into view: a symbol with its file and its neighbours, anything else by itself. */
function goTo(place: Place | undefined): void {
  const focus = select(place);
  if (!focus) stage.flyTo(groups);
  else if (!isSymbol(focus.place)) stage.flyTo([focus.place]);
  else stage.flyTo([fileOf(focus.place), ...focus.bonds.flatMap(({ source, target }) => [source, target])]);
}

function showTooltip(place: Place | undefined, x: number, y: number): void {
  const tooltip = byId("tooltip");
  tooltip.hidden = !place;
  if (!place) return;
  const detail = isSymbol(place) ? `${place.kind} · ${locationOf(place)}` : locationOf(place);
  tooltip.replaceChildren(element("strong", "", fullName(place)), detail);
  const { clientWidth, clientHeight } = byId("map");
  const left = Math.min(x + 14, clientWidth - tooltip.offsetWidth - 8);
  const top = Math.min(y + 18, clientHeight - tooltip.offsetHeight - 8);
  tooltip.style.translate = `${left}px ${top}px`;
}

const shortcuts = new Map([
  ["/", () => byId("search").focus()],
  ["Escape", () => select(undefined)],
  ["+", () => stage.zoomBy(ZOOM_STEP)],
  ["-", () => stage.zoomBy(1 / ZOOM_STEP)],
  ["0", () => stage.flyTo(groups)],
]);
addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey ? undefined : shortcuts.get(event.key);
  if (action) event.preventDefault();
  action?.();
});
for (const button of byId("zoom").querySelectorAll("button")) {
  button.addEventListener("click", () => shortcuts.get(button.value)?.());
}
for (const radio of byId("grouping").querySelectorAll("input")) {
  radio.addEventListener("change", () => {
    regroup(radio.value as Grouping);
    display(addressedPlace());
  });
}
addEventListener("popstate", () => goTo(addressedPlace()));
attachSearch(atlas.places, goTo);

byId("totals").textContent = [
  counted(atlas.files.length, "file"),
  counted(atlas.places.length - atlas.files.length, "symbol"),
  counted(atlas.uses.length, "link"),
].join(" · ");
regroup(grouping);
goTo(addressedPlace());
