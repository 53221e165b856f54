/** The graph of the code, with an edge for each use of a name. */
import { cached } from "../../base/cached.ts";
import { compareText } from "../../base/order.ts";
import { inOrder } from "../../model/edges.ts";
import type { CodeSymbol, Edge, Site } from "../../model/graph.ts";
import type { NameFact, NameKind, Names } from "../../model/names.ts";
import type { Graph, Project } from "../../model/project.ts";
import { type End, type Joined, type JoinedKind, kindsAt, matcherOf, outsideId } from "./join.ts";
import { KINDS } from "./kinds.ts";
import type { Match } from "./match.ts";

export function joinedGraph(project: Project, code: Graph, joined: Joined): Graph {
  function sitesAt(end: End, id: string): Site[] | undefined {
    let found: Site[] | undefined;
    for (const kind of kindsAt(end, id, joined, project, code)) {
      const sites = kind[end].get(id);
      if (sites) found = found ? [...found, ...sites] : sites;
    }
    return found;
  }
  const withSites = (edgesAt: (id: string) => readonly Edge[], other: "source" | "target") => (id: string) => {
    const sites = sitesAt(other === "source" ? "sitesTo" : "sitesFrom", id);
    return sites ? inOrder(edgesOf([...edgesAt(id), ...sites], other), other) : edgesAt(id);
  };
  const byPlace = (a: Site, b: Site) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column;
  return {
    incoming: withSites(code.incoming, "source"),
    boundTo: withSites(code.boundTo, "source"),
    outgoing: withSites(code.outgoing, "target"),
    boundFrom: withSites(code.boundFrom, "target"),
    overrides: code.overrides,
    openCallsFrom: code.openCallsFrom,
    openCallsTo: (id) => code.openCallsTo(id),
    sitesOf(id) {
      const sites = code.sitesOf(id);
      const isNew = (site: Site) => !sites.some((known) => known.certain && byPlace(known, site) === 0);
      const named = sitesAt("sitesTo", id);
      return named ? [...sites, ...named.filter(isNew)].sort(byPlace) : sites;
    },
    filesUsing: (path) => [
      ...code.filesUsing(path),
      ...kindsAt("sitesTo", path, joined, project, code).flatMap((kind) => [
        ...(filesUsingIn(kind, project).get(path) ?? []),
      ]),
    ],
    names: namesOf(project, code, joined),
  };
}

function filesUsingIn(kind: JoinedKind, project: Project): Map<string, Set<string>> {
  if (kind.filesUsing) return kind.filesUsing;
  kind.filesUsing = new Map();
  for (const [target, sites] of kind.sitesTo) {
    const users = cached(kind.filesUsing, project.symbol(target)?.file ?? "", () => new Set());
    for (const { certain, file } of sites) if (certain) users.add(file);
  }
  return kind.filesUsing;
}

/** One edge for each symbol at the `other` end, relation and certainty. */
function edgesOf(found: (Edge | Site)[], other: "source" | "target"): Edge[] {
  const groups = Map.groupBy(found, (one) => `${one.certain} ${one.relation} ${one[other]}`);
  return [...groups.values()].map((group) => {
    const { source, target, relation, certain } = group[0] as Edge;
    const lines = new Set(group.flatMap((one) => ("lines" in one ? one.lines : one.line)));
    return { source, target, relation, certain, lines: [...lines].sort((a, b) => a - b) };
  });
}

/** It stands where the name is first used. */
function outsideNode({ kinds }: Joined, kind: NameKind, text: string): CodeSymbol | undefined {
  const name = text.replace(outsideId({ kind, name: "" }), "");
  const id = outsideId({ kind, name });
  const [site] = kinds.get(kind)?.sitesTo.get(id) ?? [];
  if (!site) return undefined;
  const { file, line, column } = site;
  const place = { file, parent: file, line, column, start: 0, end: 0, startLine: line, endLine: line };
  return {
    id,
    name,
    kind: "key",
    ...place,
    signature: `${KINDS[kind].noun}, not defined in this project`,
    exported: true,
  };
}

function namesOf(project: Project, code: Graph, joined: Joined): Names {
  const matchers = new Map<NameKind, Match | Promise<Match>>();
  const matcher = (kind: NameKind) => cached(matchers, kind, () => matcherOf(kind, joined, project, code));
  const lists = new Map<Joined["uses"], NameFact[]>();
  const listOf = (byKind: Joined["uses"]) => cached(lists, byKind, () => ([] as NameFact[]).concat(...byKind.values()));
  return {
    get uses() {
      return listOf(joined.uses);
    },
    get definitions() {
      return listOf(joined.definitions);
    },
    targetsOf: async (use) => (await matcher(use.kind))(use),
    async nodesCalled(text) {
      const nodes = new Map<string, CodeSymbol>();
      for (const kind of Object.keys(KINDS) as NameKind[]) {
        const { typed = (name: string) => ({ name }) } = KINDS[kind];
        // `table:users` tells a table from the code of that name.
        const named = typed(text.startsWith(`${kind}:`) ? text.slice(kind.length + 1) : text);
        const use: NameFact | undefined = named && { kind, ...named, symbol: "", file: "", line: 1, column: 1 };
        for (const { definition } of use ? (await matcher(kind))(use) : []) {
          const node = project.symbol(definition.symbol);
          if (node) nodes.set(node.id, node);
        }
      }
      const outside = Object.keys(KINDS).flatMap((kind) => outsideNode(joined, kind as NameKind, text) ?? []);
      return nodes.size > 0 ? [...nodes.values()] : outside;
    },
  };
}
