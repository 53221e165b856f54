import type { Edge } from "../../../model/graph.ts";
import type { Call, Reached } from "../../graph/call-graph.ts";
import type { Dependents } from "../../graph/dependents.ts";
import type { Answers } from "./answers.ts";
import { aside, button, counted, element } from "./dom.ts";
import type { PanelContext } from "./panel.ts";
import type { Place } from "./place.ts";

/** A symbol's callers, callees and other uses. A user is shown at the line of its use. */
export function callSections({ callers, callees, innerCalls, usedBy, uses }: Answers, context: PanelContext): Node[] {
  const { atlas, section } = context;
  const placeOf = (id: string) => atlas.place(id) as Place;
  const linesOf = ({ calls }: Reached) => calls.flatMap((call) => call.lines);
  const caller = (item: Reached) => ({ place: placeOf(item.symbol.id), note: "", lines: linesOf(item) });
  const callee = (item: Reached) => ({ place: placeOf(item.symbol.id), note: "", usedAt: linesOf(item) });
  const inner = ({ from, to, lines }: Call) => ({ place: placeOf(to.id), note: `by ${from.name}`, usedAt: lines });
  const user = ({ source, relation, lines }: Edge) => ({ place: placeOf(source), note: relation, lines });
  const used = ({ target, relation }: Edge) => ({ place: placeOf(target), note: relation });
  const isCertain = ({ certain }: { certain: boolean }) => certain;
  const isPossible = ({ certain }: { certain: boolean }) => !certain;
  return [
    ...section("Callers", "incoming", callers.filter(isCertain).map(caller)),
    ...section("Possible callers", "incoming", callers.filter(isPossible).map(caller), 3),
    ...section("Callees", "outgoing", callees.filter(isCertain).map(callee)),
    ...section("Called from inside it", "outgoing", innerCalls.filter(isCertain).map(inner)),
    ...section("Possible callees", "outgoing", callees.filter(isPossible).map(callee), 3),
    ...section("Possibly called from inside it", "outgoing", innerCalls.filter(isPossible).map(inner), 3),
    ...section("Used by", "incoming", usedBy.map(user)),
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
