import { type Address, hashOf, readAddress } from "./address.ts";
import { callSections, impactSection, impactSummary, routeSection } from "./answer-panel.ts";
import { type Answers, answersAbout } from "./answers.ts";
import { Atlas } from "./atlas.ts";
import { Chart } from "./chart.ts";
import { attachControls, attachShortcuts, showControls, showTooltip } from "./controls.ts";
import { IMPACT_DEPTH, type Overlay, type Role } from "./data.ts";
import { aside, byId, counted } from "./dom.ts";
import { pageData } from "./embedded.ts";
import { cyclePanel, overlayPanel, reasonsFor } from "./finding-panel.ts";
import { cycleKey, type Finding, findingsOf } from "./findings.ts";
import { type Focus, focusOn, focusOnCycle } from "./focus.ts";
import { surroundingsOf } from "./framing.ts";
import { usualGroupingOf } from "./groups.ts";
import { matchPlaces } from "./match.ts";
import {
  bondSections,
  memberSection,
  overviewPanel,
  type PanelContext,
  partsPanel,
  selectionHeading,
} from "./panel.ts";
import { type Arrival, showPanel } from "./panel-history.ts";
import { isGroup, isSymbol, type Place } from "./place.ts";
import { type PlaceEntry, sectionMaker } from "./rows.ts";
import { attachSearch } from "./search.ts";
import { Stage } from "./stage.ts";

const ZOOM_STEP = 1.8;

const atlas = new Atlas(pageData);
const hasCode = atlas.files.some(({ role }) => role === "code");
const usualGrouping = usualGroupingOf(atlas);
const canvas = byId<HTMLCanvasElement>("map");
const stage = new Stage(canvas, {
  select: (place) => navigate({ node: place?.id, cycle: undefined }, place !== undefined && isGroup(place)),
  approach: () => stage.camera.flyTo(focus.place ? [focus.place] : chart.groups),
  hover: showTooltip,
});
let address: Address;
let arrangement = "";
let chart: Chart;
let focus: Focus;

/** Fills in what an address leaves open, and shows the tests or data that its selection is one of. */
function completed(wanted: Address): Address {
  const role = atlas.place(wanted.node ?? "")?.role;
  const tests = wanted.tests || role === "test" || !hasCode;
  const data = wanted.data || role === "data" || !hasCode;
  return { ...wanted, group: wanted.group ?? usualGrouping, tests, data };
}

function navigate(changes: Partial<Address>, shouldFly = true): void {
  const wanted = { ...address, ...changes };
  // Another grouping, or hiding tests or data, lets go of a selection that is then not on the map.
  if (!("node" in changes)) {
    arrange(completed({ ...wanted, node: undefined }));
    if (!placesAt(wanted.node).some(chart.shows)) wanted.node = undefined;
  }
  const next = completed(wanted);
  if (hashOf(next) !== hashOf(address)) history.pushState(null, "", hashOf(next));
  const isHome = !next.node && !next.cycle;
  display(next, shouldFly, isHome ? "back" : "node" in changes ? "top" : "stay");
}

function arrange({ group = usualGrouping, tests, data }: Address): void {
  const wanted = `${group} ${tests} ${data}`;
  if (wanted === arrangement) return;
  arrangement = wanted;
  const roles = new Set<Role>(["code", tests ? "test" : "code", data ? "data" : "code"]);
  chart = new Chart(atlas, group, roles, canvas.clientWidth / (canvas.clientHeight || 1));
}

/** One place, or the several parts of a folder. */
function placesAt(id = ""): Place[] {
  const place = atlas.place(id);
  return place ? [place] : chart.groupsAt(id);
}

/** What an address comes to on the chart. */
interface Subject {
  places: Place[];
  answers?: Answers;
  overlay?: Overlay;
  findings: Finding[];
  cycle?: Finding;
}

function display(next: Address, shouldFly: boolean, arrival: Arrival): void {
  address = next;
  arrange(next);
  const places = placesAt(next.node);
  const place = places.length === 1 ? places[0] : undefined;
  const overlay = pageData.overlays.find(({ id }) => id === next.overlay);
  const answers = place?.symbol && answersAbout(atlas, place.symbol, next.deep ? Infinity : IMPACT_DEPTH);
  // A handler lists its routes anyway.
  const findings = overlay?.id === "routes" && answers?.routes.length ? [] : findingsOf(overlay, atlas, chart);
  const cycle = next.cycle ? findings.find((finding) => cycleKey(finding) === next.cycle) : undefined;
  focus = cycle ? focusOnCycle(chart, cycle) : focusOn(atlas, chart, place, answers, findings);
  showPanel(hashOf(next), arrival, () => panelFor({ places, answers, overlay, findings, cycle }));
  showControls(next, focus);
  stage.show(chart, focus);
  if (shouldFly) stage.camera.flyTo(surroundingsOf(focus) ?? (places.length > 0 ? places : chart.groups));
}

function panelFor({ places, answers, overlay, findings, cycle }: Subject): Node[] {
  const context: PanelContext = {
    atlas,
    chart,
    home: overlay?.title ?? "Overview",
    section: sectionMaker(
      (entry) => (entry.cycle ? navigate({ node: undefined, cycle: entry.cycle }) : choose(entry.place)),
      address.tests,
    ),
    choose,
    frame: (framed) => stage.camera.flyTo(framed),
    deepen: () => navigate({ deep: true }, false),
  };
  const { place } = focus;
  if (cycle) return cyclePanel(cycle, context);
  if (places.length > 1) return partsPanel(address.node?.slice(1) ?? "", places, context);
  if (!place) {
    const lost = address.node ?? (address.cycle && `cycle through ${address.cycle}`);
    const missing = lost ? [aside(`This map has no ${lost}.`)] : [];
    return [...missing, ...(overlay ? overlayPanel(overlay, findings, context) : overviewPanel(context))];
  }
  const top = [selectionHeading(place, context), ...reasonsFor(place, findings, context)];
  if (!answers) return [...top, ...memberSection(place, context), ...bondSections(focus, context)];
  return [
    ...top,
    impactSummary(place, answers.impact, context),
    ...routeSection(answers, context),
    ...(isSymbol(place) || atlas.named.leadTo(place) ? callSections(answers, context) : bondSections(focus, context)),
    ...impactSection(answers.impact, context),
    ...memberSection(place, context),
  ];
}

function choose(place: Place | undefined): void {
  navigate({ node: place?.id, cycle: undefined, ...switchesFor(place) });
}

/** What a URL or another name leads to is shown with all its users, in tests and data too. */
function switchesFor(place: Place | undefined): Pick<Address, "tests" | "data"> {
  const edges = place && atlas.named.leadTo(place) ? atlas.graph.boundTo(place.id) : [];
  const users = edges.filter(({ certain }) => certain).map(({ source }) => atlas.place(source));
  const roles = new Set([place, ...users].map((one) => one?.role));
  return { tests: address.tests || roles.has("test"), data: address.data || roles.has("data") };
}

/** A folder is a circle only among folders, and only while its files are shown. */
function chooseMatch(place: Place): void {
  const group = isGroup(place) ? "folder" : address.group;
  navigate({ node: place.id, cycle: undefined, group, ...switchesFor(place) });
}

function find(query: string): PlaceEntry[] {
  const entryOf = (place: Place) => ({ place, note: isGroup(place) ? "folder" : place.kind });
  return atlas.named.among(matchPlaces(atlas, query, chart.shows).map(entryOf), query);
}

const followAddress = () => display(completed(readAddress(location.hash)), true, "back");

document.title = `${pageData.title} · Mind place`;
byId("title").textContent = pageData.title;
byId("totals").textContent = [
  counted(atlas.files.length, "file"),
  counted(atlas.places.length - atlas.files.length, "symbol"),
  counted(pageData.edges.source?.length ?? 0, "link"),
].join(" · ");
attachSearch(find, chooseMatch);
attachControls(pageData.overlays, navigate);
attachShortcuts(
  new Map([
    ["/", () => byId("search").focus()],
    ["Escape", () => choose(undefined)],
    ["+", () => stage.camera.zoomBy(ZOOM_STEP)],
    ["-", () => stage.camera.zoomBy(1 / ZOOM_STEP)],
    ["0", () => stage.camera.flyTo(chart.groups)],
  ]),
);
addEventListener("popstate", followAddress);
followAddress();
