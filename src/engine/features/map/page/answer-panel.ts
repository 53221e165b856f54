import { type CodeSymbol, type Edge, isCallable } from "../../../model/graph.ts";
import type { Call, Reached } from "../../graph/call-graph.ts";
import type { Dependents } from "../../graph/dependents.ts";
import type { Answers } from "./answers.ts";
import { routeName } from "./data.ts";
import { aside, button, counted, element } from "./dom.ts";
import type { PanelContext } from "./panel.ts";
import type { Place } from "./place.ts";

const linesOf = ({ calls }: Reached) => calls.flatMap((call) => call.lines);
const isCertain = ({ certain }: { certain: boolean }) => certain;
const isPossible = ({ certain }: { certain: boolean }) => !certain;
const isCalled = ({ symbol }: Place) => isCallable(symbol as CodeSymbol);

export function routeSection({ place, routes }: Answers, { section }: PanelContext): Node[] {
  const entries = routes.map((route) => ({
    place: { ...place, id: "" },
    name: routeName(route),
    note: "",
    path: route.file,
    lines: [route.line],
    isTest: false,
  }));
  return section("Routes", "", entries, 3);
}

/** The answer of `tracedecay_callers`. For a handler, its clients and its tests stand apart. */
function callerSections({ place, routes, callers }: Answers, { atlas, section }: PanelContext): Node[] {
  const isHandler = routes.length > 0;
  const hasOnePath = new Set(routes.map(({ path }) => path)).size === 1;
  const entries = callers.map((item) => {
    const user = atlas.place(item.symbol.id) as Place;
    const paths = atlas.named.pathsRequested(user, place);
    const note = hasOnePath ? "" : paths.join(", ");
    return { place: user, note, lines: linesOf(item), certain: item.certain, isClient: paths.length > 0 };
  });
  const {
    tests = [],
    clients = [],
    others = [],
  } = Object.groupBy(entries.filter(isCertain), (entry) => {
    if (isHandler && entry.place.role === "test") return "tests";
    return entry.isClient ? "clients" : "others";
  });
  const [title, possibleTitle] = isCalled(place) ? ["Callers", "Possible callers"] : ["Users", "Possible users"];
  const inDoubt = routes[0]?.requestsInDoubt;
  return [
    ...section("Clients", "incoming", clients),
    ...(isHandler && clients.length === 0 ? [aside("No certain client on the map.")] : []),
    ...section(
      "Tests",
      "subject",
      tests.map((entry) => ({ ...entry, name: entry.place.label, isTest: false })),
    ),
    ...(isHandler && tests.length === 0 ? [aside("No test on the map is known to request or call it directly.")] : []),
    ...section(title, "incoming", others),
    ...section(possibleTitle, "incoming", entries.filter(isPossible), 3),
    ...(inDoubt ? [aside(`Not covered: ${counted(inDoubt, "request")} whose URL is computed.`)] : []),
  ];
}

/** A symbol's callers, callees and other uses. A user is shown at the line of its use. */
export function callSections(answers: Answers, context: PanelContext): Node[] {
  const { callees, innerCalls, usedBy, uses, place } = answers;
  const { atlas, section } = context;
  const placeOf = (id: string) => atlas.place(id) as Place;
  // The users of what is not called are all among its callers.
  const otherUsers = usedBy.filter(({ relation }) => isCalled(place) || relation === "overrides");
  const callee = (item: Reached) => ({ place: placeOf(item.symbol.id), note: "", usedAt: linesOf(item) });
  const inner = ({ from, to, lines }: Call) => ({ place: placeOf(to.id), note: `by ${from.name}`, usedAt: lines });
  const user = ({ source, relation, lines }: Edge) => ({ place: placeOf(source), note: relation, lines });
  const used = ({ target, relation }: Edge) => ({ place: placeOf(target), note: relation });
  return [
    ...callerSections(answers, context),
    ...section("Callees", "outgoing", callees.filter(isCertain).map(callee)),
    ...section("Called from inside it", "outgoing", innerCalls.filter(isCertain).map(inner)),
    ...section("Possible callees", "outgoing", callees.filter(isPossible).map(callee), 3),
    ...section("Possibly called from inside it", "outgoing", innerCalls.filter(isPossible).map(inner), 3),
    ...section("Used by", "incoming", otherUsers.map(user)),
    ...section("Uses", "outgoing", uses.map(used)),
  ];
}

export function impactSummary(
  place: Place,
  { found, goesDeeper }: Dependents,
  { atlas, chart, frame }: PanelContext,
): HTMLElement {
  if (found.length === 0)
    return aside("No certain dependent on the map. Dynamic uses and other packages are not seen.");
  const reached = found.flatMap(({ symbol }) => atlas.place(symbol.id) ?? []);
  const code = reached.filter(({ role }) => role !== "test");
  const files = new Set(code.map(({ symbol }) => symbol?.file));
  const tests = reached.length - code.length;
  const parts = [
    ...(code.length > 0 ? [`${counted(code.length, "dependent")} in ${counted(files.size, "file")}`] : []),
    ...(tests > 0 ? [`${tests.toLocaleString("en")} in tests`] : []),
  ];
  const show = () => frame([place, ...reached.filter(chart.shows)]);
  return button(
    "reach",
    show,
    `A change can reach ${goesDeeper ? "at least " : ""}${parts.join(", and ")}`,
    element("span", "note", "Show"),
  );
}

export function impactSection({ found, possible, goesDeeper }: Dependents, context: PanelContext): Node[] {
  const { atlas, section, deepen } = context;
  const entries = found.map(({ symbol, depth, edge }) => ({
    place: atlas.place(symbol.id) as Place,
    note: `depth ${depth}`,
    lines: edge.lines,
  }));
  return [
    ...section("Impact", "impact", entries),
    ...(goesDeeper ? [button("link deeper", deepen, "More lie deeper: follow to any depth")] : []),
    ...(possible.length > 0
      ? [aside(`Left out of the impact: ${counted(possible.length, "possible dependent")}.`)]
      : []),
    ...(atlas.data.unseen.length > 0 ? [aside("Uses may also lie in what the overview lists as not on the map.")] : []),
  ];
}
