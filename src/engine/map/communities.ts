import { posix } from "node:path";
import type { ExportedEdge, ExportedGraph } from "../queries/export.ts";
import { cluster, type Link } from "./network.ts";

export interface Community {
  /** Its position among the communities, which come largest first. */
  id: number;
  name: string;
  /** The best connected first. */
  files: string[];
}

const UNLINKED_NAME = "unlinked files";
const MAJORITY = 0.6;
/** File names that say less than the name of their folder. */
const ENTRY_STEMS = new Set(["index", "mod", "__init__"]);

/** Analysis rests on what is certain, and containment says nothing about use. */
export const isCertainUse = (edge: ExportedEdge) => edge.relation !== "contains" && edge.confidence === "EXTRACTED";

/** Groups the files that use each other. A symbol belongs to the community of its file. */
export function findCommunities(graph: ExportedGraph, directed: boolean): Community[] {
  const files = graph.nodes.filter((node) => node.type === "file").map((node) => node.id);
  const links = fileLinks(graph);
  const strengths = new Map<string, number>();
  for (const { source, target, weight } of links) {
    for (const file of [source, target]) strengths.set(file, (strengths.get(file) ?? 0) + weight);
  }
  const strength = (file: string) => strengths.get(file) ?? 0;
  const linked = files.filter((file) => strengths.has(file));
  const unlinked = files.filter((file) => !strengths.has(file));

  const groups = cluster(linked, links, directed)
    .map((members) => members.sort((a, b) => strength(b) - strength(a)))
    .sort((a, b) => b.length - a.length)
    .map((members) => ({ name: nameOf(members, strength), files: members }));
  if (unlinked.length > 0) groups.push({ name: UNLINKED_NAME, files: unlinked });

  const namesakes = Map.groupBy(groups, (group) => group.name);
  const isShared = (name: string) => namesakes.get(name)?.length !== 1;
  return groups.map(({ name, files }, id) => ({ id, name: isShared(name) ? `${name} (${id})` : name, files }));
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

/** The folder that holds most of the links, if one does, and its two best connected files: `auth: session, token`. */
function nameOf(files: string[], strength: (file: string) => number): string {
  const folder = mainFolder(files, strength);
  const stems = files.filter((file) => file.startsWith(folder)).map(stemOf);
  const distinct = [...Map.groupBy(stems, (stem) => stem.toLowerCase()).values()].map(([stem]) => stem);
  const leading = distinct.slice(0, 2).join(", ");
  const shortFolder = folder
    .split("/")
    .filter((part) => part !== "" && part !== "src")
    .slice(-2)
    .join("/");
  return shortFolder ? `${shortFolder}: ${leading}` : leading;
}

/** The deepest folder, with its final slash, that has a clear majority of the strength under it. */
function mainFolder(files: string[], strength: (file: string) => number): string {
  const totals = new Map<string, number>();
  for (const file of files) {
    for (const { index } of file.matchAll(/^|(?<=\/)/g)) {
      const folder = file.slice(0, index);
      totals.set(folder, (totals.get(folder) ?? 0) + strength(file));
    }
  }
  const majority = MAJORITY * (totals.get("") ?? 0);
  return [...totals].findLast(([, total]) => total >= majority)?.[0] ?? "";
}

function stemOf(file: string): string {
  const { dir, name } = posix.parse(file);
  return ENTRY_STEMS.has(name) && dir ? posix.basename(dir) : name;
}
