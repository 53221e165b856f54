import { type Address, hashOf, readAddress } from "./address.ts";
import { callSections, impactSection, impactSummary } from "./answer-panel.ts";
import { type Answers, answersAbout } from "./answers.ts";
import { Atlas } from "./atlas.ts";
import { Chart } from "./chart.ts";
import { attachControls, attachShortcuts, showControls, showTooltip } from "./controls.ts";
import { IMPACT_DEPTH, type Overlay, type Role } from "./data.ts";
import { aside, byId, counted } from "./dom.ts";
import { pageData } from "./embedded.ts";
import { type Focus, focusOn } from "./focus.ts";
import { usualGroupingOf } from "./groups.ts";
import {
  bondSections,
  memberSection,
  overlayPanel,
  overviewPanel,
  type PanelContext,
  selectionHeading,
} from "./panel.ts";
import { fileOf, isGroup, isSymbol, type Place } from "./place.ts";
import { sectionMaker } from "./rows.ts";
import { attachSearch } from "./search.ts";
import { Stage } from "./stage.ts";

const ZOOM_STEP = 1.8;

const atlas = new Atlas(pageData);
const hasCode = atlas.files.some(({ role }) => role === "code");
const usualGrouping = usualGroupingOf(atlas);
const canvas = byId<HTMLCanvasElement>("map");
const stage = new Stage(canvas, {
  select: (place) => navigate({ node: place?.id }, place !== undefined && isGroup(place)),
  approach: () => stage.camera.flyTo(focus.place ? [focus.place] : chart.groups),
  hover: showTooltip,
});
let address: Address;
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
  // Hiding tests or data also lets go of a selection among them.
  const role = focus.place?.role;
  const isHidden = (changes.tests === false && role === "test") || (changes.data === false && role === "data");
  const next = completed({ ...address, ...changes, ...(isHidden && { node: undefined }) });
  if (hashOf(next) !== hashOf(address)) history.pushState(null, "", hashOf(next));
  display(next, shouldFly);
}

function display(next: Address, shouldFly: boolean): void {
  const { group = usualGrouping, tests, data, deep, node = "" } = next;
  const isRearranged = group !== address?.group || tests !== address.tests || data !== address.data;
  address = next;
  if (isRearranged) {
    const roles = new Set<Role>(["code", tests ? "test" : "code", data ? "data" : "code"]);
    chart = new Chart(atlas, group, roles, canvas.clientWidth / (canvas.clientHeight || 1));
  }
  const place = atlas.place(node) ?? chart.group(node);
  const overlay = pageData.overlays.find(({ id }) => id === next.overlay);
  const answers = place?.symbol && answersAbout(atlas, place.symbol, deep ? Infinity : IMPACT_DEPTH);
  focus = focusOn(atlas, chart, place, answers, overlay);
  byId("panel").replaceChildren(...panelFor(answers, overlay));
  byId("panel").scrollTop = 0;
  showControls(next, overlay, place);
  stage.show(chart, focus);
  if (shouldFly) stage.camera.flyTo(surroundings());
}

function panelFor(answers?: Answers, overlay?: Overlay): Node[] {
  const context: PanelContext = {
    atlas,
    chart,
    section: sectionMaker(choose, address.tests),
    choose,
    frame: (places) => stage.camera.flyTo(places),
    deepen: () => navigate({ deep: true }, false),
  };
  const { place } = focus;
  if (!place) {
    const missing = address.node ? [aside(`This map has no ${address.node}.`)] : [];
    return [...missing, ...(overlay ? overlayPanel(overlay, context) : overviewPanel(context))];
  }
  const heading = selectionHeading(place, context);
  if (!answers) return [heading, ...memberSection(place, context), ...bondSections(focus, context)];
  return [
    heading,
    impactSummary(place, answers.impact, context),
    ...(isSymbol(place) ? callSections(answers, context) : bondSections(focus, context)),
    ...impactSection(answers.impact, context),
    ...memberSection(place, context),
  ];
}

/** What to bring into view: a symbol with its file and its neighbours, and anything else by itself. */
function surroundings(): Place[] {
  const { place, bonds } = focus;
  if (!place) return chart.groups;
  return isSymbol(place) ? [fileOf(place), ...bonds.flatMap(({ source, target }) => [source, target])] : [place];
}

function choose(place: Place | undefined): void {
  navigate({ node: place?.id });
}

const followAddress = () => display(completed(readAddress(location.hash)), true);

document.title = `${pageData.title} · Mind place`;
byId("title").textContent = pageData.title;
byId("totals").textContent = [
  counted(atlas.files.length, "file"),
  counted(atlas.places.length - atlas.files.length, "symbol"),
  counted(pageData.edges.source?.length ?? 0, "link"),
].join(" · ");
attachSearch(atlas, choose);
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
