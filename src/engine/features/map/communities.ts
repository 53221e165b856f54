import type { ExportedEdge, ExportedGraph } from "../graph/export.ts";
import { nameOfFiles } from "./names.ts";
import { cluster, type Link } from "./network.ts";
import { roleOfFile } from "./roles.ts";

export interface Community {
  /** Its position among the communities, which come largest first. */
  id: number;
  name: string;
  /** The best connected first. */
  files: string[];
}

const UNLINKED_NAME = "unlinked files";

/** Analysis rests on what is certain, and containment says nothing about use. */
export const isCertainUse = (edge: ExportedEdge) => edge.relation !== "contains" && edge.confidence === "EXTRACTED";

/** Groups the files that use each other. A symbol belongs to the community of its file. */
export function findCommunities(graph: ExportedGraph, directed: boolean): Community[] {
  const files = graph.nodes.filter((node) => node.type === "file").map((node) => node.id);
  const links = fileLinks(graph);
  const nodesByFile = Map.groupBy(graph.nodes, (node) => node.sourceFile);
  const declared = new Map(files.map((file) => [file, nodesByFile.get(file)?.length ?? 1]));
  const isCode = (file: string) => roleOfFile(file) === "code";
  const codeLinks = links.filter(({ source, target }) => isCode(source) && isCode(target));
  const groups = groupsOf(declared, codeLinks, directed);
  attachStrays(groups, links);
  const grouped = new Set(groups.flatMap((group) => group.files));
  const otherLinks = links.filter(({ source, target }) => !grouped.has(source) && !grouped.has(target));
  groups.push(...groupsOf(declared, otherLinks, directed));
  groups.sort((a, b) => b.files.length - a.files.length);
  const linked = new Set(groups.flatMap((group) => group.files));
  const unlinked = files.filter((file) => !linked.has(file));
  if (unlinked.length > 0) groups.push({ name: UNLINKED_NAME, files: unlinked });

  const namesakes = Map.groupBy(groups, (group) => group.name);
  const isShared = (name: string) => namesakes.get(name)?.length !== 1;
  return groups.map(({ name, files }, id) => ({ id, name: isShared(name) ? `${name} (${id})` : name, files }));
}

type Group = Omit<Community, "id">;

/** Clusters the files that have one of `links`. `declared` has the number of nodes in each file. */
function groupsOf(declared: Map<string, number>, links: Required<Link>[], directed: boolean): Group[] {
  const strengths = new Map<string, number>();
  for (const { source, target, weight } of links) {
    for (const file of [source, target]) strengths.set(file, (strengths.get(file) ?? 0) + weight);
  }
  const strength = (file: string) => strengths.get(file) ?? 0;
  // A marker that every file mentions is well connected, and says nothing.
  const prominence = (file: string) => strength(file) * Math.sqrt(declared.get(file) ?? 1);
  const linked = [...declared.keys()].filter((file) => strengths.has(file));
  return cluster(linked, links, directed)
    .map((members) => members.sort((a, b) => strength(b) - strength(a)))
    .map((members) => ({ name: nameOfFiles(members, prominence), files: members }));
}

/** A test or a document joins the group of its closest file, so it neither shapes nor names a group. */
function attachStrays(groups: Group[], links: Required<Link>[]): void {
  const homes = new Map(groups.flatMap((group) => group.files.map((file) => [file, group])));
  const bothWays = links.flatMap((link) => [link, { ...link, source: link.target, target: link.source }]);
  const linksOf = Map.groupBy(bothWays, (link) => link.source);
  // The loop also meets the files that it attaches, which brings in the helpers of tests.
  for (const file of homes.keys()) {
    for (const { target: stray } of linksOf.get(file) ?? []) {
      if (homes.has(stray)) continue;
      const choices = (linksOf.get(stray) ?? []).filter(({ target }) => homes.has(target));
      const closest = choices.reduce((best, link) => (link.weight > best.weight ? link : best));
      const home = homes.get(closest.target) as Group;
      home.files.push(stray);
      homes.set(stray, home);
    }
  }
}

/** One link per pair of files. The square root keeps a much-used utility file from drawing every file to itself. */
function fileLinks({ nodes, edges }: ExportedGraph): Required<Link>[] {
  const fileOf = new Map(nodes.map((node) => [node.id, node.sourceFile]));
  const pairs = new Map<string, { source: string; target: string; uses: number }>();
  for (const edge of edges.filter(isCertainUse)) {
    const source = fileOf.get(edge.source);
    const target = fileOf.get(edge.target);
    if (!source || !target || source === target) continue;
    const key = `${source}\0${target}`;
    pairs.set(key, { source, target, uses: (pairs.get(key)?.uses ?? 0) + 1 });
  }
  return [...pairs.values()].map(({ source, target, uses }) => ({ source, target, weight: Math.sqrt(uses) }));
}
