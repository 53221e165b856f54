/** What the panel says about a symbol or file. Every list comes from the query that the tool of its name calls. */
import type { CodeSymbol, Edge } from "../../../model/graph.ts";
import { type Call, callsFrom, type Reached, usersOf, walkCalls } from "../../graph/call-graph.ts";
import { type Dependents, dependentsOf } from "../../graph/dependents.ts";
import { membersOf } from "../../graph/enclosing.ts";
import type { Atlas } from "./atlas.ts";
import type { RouteRow } from "./data.ts";
import type { Place } from "./place.ts";

export interface Answers {
  place: Place;
  /** Those that it handles. */
  routes: RouteRow[];
  callers: Reached[];
  callees: Reached[];
  /** The calls that its nested functions and members make to anything outside it. */
  innerCalls: Call[];
  /** Certain uses other than calls. */
  usedBy: Edge[];
  uses: Edge[];
  impact: Dependents;
}

export function answersAbout(atlas: Atlas, symbol: CodeSymbol, depth: number): Answers {
  const { project, graph, named } = atlas;
  const place = atlas.place(symbol.id) as Place;
  const members = membersOf(project, symbol);
  const inside = new Set([symbol, ...members]);
  const isOtherUse = ({ relation, certain }: Edge) => certain && relation !== "calls";
  return {
    place,
    routes: named.routesOf(place),
    callers: walkCalls(symbol, (from) => usersOf(project, graph, from), 1).reached,
    callees: walkCalls(symbol, (from) => callsFrom(project, graph, from), 1).reached,
    innerCalls: (symbol.kind === "file" ? [] : members)
      .flatMap((member) => callsFrom(project, graph, member))
      .filter(({ to }) => !inside.has(to)),
    usedBy: graph.boundTo(symbol.id).filter(isOtherUse),
    uses: graph.boundFrom(symbol.id).filter(isOtherUse),
    impact: dependentsOf(project, graph, [...inside], depth),
  };
}
