import { posix } from "node:path";
import type { CodeMap, MapNode } from "./code-map.ts";
import { type CentralNode, centralNodes, nameOf, type SurprisingLink, surprisingLinks } from "./findings.ts";
import { bullets, code, table } from "./markdown.ts";
import type { Outline } from "./outline.ts";

// The report is for orientation, so it stays a few pages long however large the project is.
const MAX_CENTRAL_NODES = 10;
const MAX_COMMUNITIES = 20;
const MAX_LINKS = 10;
const MEMBERS_SHOWN = 3;

export function renderReport(map: CodeMap, outline: Outline): string {
  const central = centralNodes(map, outline.central);
  const links = surprisingLinks(map).slice(0, MAX_LINKS);
  const sections = {
    Corpus: corpus(map),
    "Graph statistics": statistics(map),
    "Central nodes": centralTable(central),
    Communities: communityTable(map, central),
    "Surprising links": linkList(map, links),
    "Suggested questions": questions(central, links),
  };
  const body = Object.entries(sections).map(([title, text]) => `## ${title}\n\n${text}\n`);
  return [`# Mind place report: ${code(outline.title)}\n`, ...body].join("\n");
}

const location = (node: MapNode) => code(`${node.sourceFile}:${node.sourceLocation.slice(1)}`);

function tally(values: string[]): string {
  const counts = [...Map.groupBy(values, (value) => value)].sort(([, a], [, b]) => b.length - a.length);
  return counts.map(([value, hits]) => `${hits.length} ${value}`).join(", ") || "none";
}

function corpus({ nodes }: CodeMap): string {
  const files = nodes.filter((node) => node.type === "file");
  const symbols = nodes.filter((node) => node.type !== "file");
  return bullets([
    `Files: ${tally(files.map(({ id }) => code(posix.extname(id) || "no extension")))}`,
    `Symbols: ${tally(symbols.map((node) => node.type))}`,
  ]);
}

function statistics({ nodes, edges, communities, directed }: CodeMap): string {
  const possible = edges.filter((edge) => edge.confidence !== "EXTRACTED").length;
  return bullets([
    `Nodes: ${nodes.length}`,
    `Edges: ${edges.length} (${tally(edges.map((edge) => edge.relation))})`,
    `Edges that are only possible, and left out of the analysis: ${possible}`,
    `Communities: ${communities.length}`,
    `Mean degree: ${((2 * edges.length) / Math.max(nodes.length, 1)).toFixed(1)}`,
    `Analysis: ${directed ? "directed" : "undirected"}`,
  ]);
}

function centralTable(central: CentralNode[]): string {
  if (central.length === 0) return "No symbol is used by another file.";
  const rows = central
    .slice(0, MAX_CENTRAL_NODES)
    .map(({ node, incoming, outgoing }, position) => [
      position + 1,
      code(nameOf(node)),
      node.type,
      incoming,
      outgoing,
      location(node),
    ]);
  return `The symbols that the most other files use, not counting tests.\n\n${table(["Rank", "Symbol", "Kind", "Used by", "Uses", "Location"], rows)}`;
}

function communityTable({ communities, nodes }: CodeMap, central: CentralNode[]): string {
  const members = Map.groupBy(nodes, (node) => node.community);
  const centralMembers = Map.groupBy(central, ({ node }) => node.community);
  const firstFew = (names: string[]) => [...new Set(names)].slice(0, MEMBERS_SHOWN).map(code).join(", ");
  const rows = communities
    .slice(0, MAX_COMMUNITIES)
    .map(({ id, name, files }) => [
      code(name),
      files.length,
      members.get(id)?.length ?? 0,
      firstFew(files),
      firstFew(centralMembers.get(id)?.map(({ node }) => nameOf(node)) ?? []),
    ]);
  const cut = rows.length < communities.length ? ` These are the first ${rows.length}; graph.json has them all.` : "";
  const headings = ["Community", "Files", "Nodes", "Main files", "Main symbols"];
  return `Groups of files that use each other more than they use the rest.${cut}\n\n${table(headings, rows)}`;
}

function linkList({ communities }: CodeMap, links: SurprisingLink[]): string {
  if (links.length === 0) return "Outside tests, no symbol uses one in another community.";
  const community = (node: MapNode) => code(communities[node.community]?.name ?? "");
  const items = links.map(({ source, target, relation, crossings }) => {
    const link = `${code(nameOf(source))} (${location(source)}) ${relation} ${code(nameOf(target))} (${location(target)})`;
    const rarity = crossings === 1 ? "the only link" : `one of ${crossings} links`;
    return `${link}: ${rarity} between ${community(source)} and ${community(target)}`;
  });
  return `Links between the communities that have the least to do with each other.\n\n${bullets(items)}`;
}

function questions(central: CentralNode[], links: SurprisingLink[]): string {
  const leaders = [...Map.groupBy(central, ({ node }) => node.community).values()].flatMap((group) =>
    group.slice(0, 1),
  );
  const mostUsed = central.filter(({ incoming }) => incoming > 0).sort((a, b) => b.incoming - a.incoming);
  const items = [
    ...leaders.slice(0, 3).map(({ node }) => `How does ${code(nameOf(node))} in ${code(node.sourceFile)} work?`),
    ...mostUsed.slice(0, 3).map(({ node }) => `What would a change to ${code(node.id)} affect?`),
    ...links.slice(0, 2).map(({ source, target }) => `Why does ${code(nameOf(source))} need ${code(nameOf(target))}?`),
  ];
  return bullets(items) || "None, since no symbol is used by another file.";
}
