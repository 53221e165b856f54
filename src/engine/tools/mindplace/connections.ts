import type { CodeSymbol, Edge, Relation } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";

/** An edge or a containment, seen from one of its ends. */
export interface Connection {
  other: CodeSymbol;
  relation: Relation | "contains";
  direction: "incoming" | "outgoing";
  certain: boolean;
  /** Where the use is, in the file of the symbol that makes it. */
  lines: number[];
}

/** In the order in which answers list them. */
const PHRASES = {
  calls: { incoming: "called by", outgoing: "calls" },
  inherits: { incoming: "inherited by", outgoing: "inherits" },
  overrides: { incoming: "overridden by", outgoing: "overrides" },
  references: { incoming: "referenced by", outgoing: "references" },
  imports: { incoming: "imported by", outgoing: "imports" },
  contains: { incoming: "member of", outgoing: "contains" },
};
const PHRASE_ORDER = Object.values(PHRASES).flatMap(Object.values<string>);

/** It skips the open calls, which are never certain and may each have thousands of targets. */
export const certainConnectionsOf = (project: Project, graph: Graph, symbol: CodeSymbol): Connection[] =>
  connectionsOf(project, { incoming: graph.boundTo, outgoing: graph.boundFrom }, symbol).filter(
    ({ certain }) => certain,
  );

export function connectionsOf(
  project: Project,
  graph: Pick<Graph, "incoming" | "outgoing">,
  symbol: CodeSymbol,
): Connection[] {
  const along = (edges: readonly Edge[], direction: Connection["direction"]) =>
    edges.flatMap(({ source, target, relation, certain, lines }) => {
      const other = project.symbol(direction === "incoming" ? source : target);
      return other ? [{ other, relation, direction, certain, lines }] : [];
    });
  const containment = { relation: "contains" as const, certain: true, lines: [] };
  const parent =
    symbol.parent === undefined || symbol.parent === symbol.file ? undefined : project.symbol(symbol.parent);
  const members = project.symbolsIn(symbol.file).filter((member) => member.parent === symbol.id);
  return [
    ...along(graph.incoming(symbol.id), "incoming"),
    ...along(graph.outgoing(symbol.id), "outgoing"),
    ...(parent ? [{ ...containment, other: parent, direction: "incoming" as const }] : []),
    ...members.map((other) => ({ ...containment, other, direction: "outgoing" as const })),
  ];
}

/** Groups connections under phrases such as "called by", with the possible ones after all the certain ones. */
export function byPhrase(connections: Connection[]): Map<string, Connection[]> {
  const phrase = ({ relation, direction }: Connection) => PHRASES[relation][direction];
  const ordered = connections.toSorted(
    (a, b) =>
      Number(b.certain) - Number(a.certain) || PHRASE_ORDER.indexOf(phrase(a)) - PHRASE_ORDER.indexOf(phrase(b)),
  );
  return Map.groupBy(ordered, (connection) => `${connection.certain ? "" : "possibly "}${phrase(connection)}`);
}
