import type { PageData } from "./data.ts";

/** A circle of the map: a group of files, a file or a symbol. */
export interface Place {
  id: string;
  label: string;
  /** `group`, `file` or a kind of symbol. */
  kind: string;
  line: number;
  community: number;
  rank: number;
  parent?: Place;
  children: Place[];
  incoming: Use[];
  outgoing: Use[];
  x: number;
  y: number;
  r: number;
  /** The radius that takes in its children, one of which may have been dragged outside. */
  reach: number;
}

export interface Use {
  source: Place;
  target: Place;
  relation: string;
  certain: boolean;
}

export interface Atlas {
  communities: string[];
  /** Files and symbols. */
  places: Place[];
  files: Place[];
  uses: Use[];
}

export type Grouping = "community" | "folder";

export interface Bond {
  source: Place;
  target: Place;
  count: number;
}

function newPlace(id: string, label: string, kind: string, line: number, community: number, rank: number): Place {
  const geometry = { x: 0, y: 0, r: 0, reach: 0 };
  return { id, label, kind, line, community, rank, children: [], incoming: [], outgoing: [], ...geometry };
}

export function readAtlas(data: PageData): Atlas {
  const places = data.nodes.map(([id, label, kind, line, , community, rank]) =>
    newPlace(id, label, kind, line, community, rank),
  );
  for (const [position, place] of places.entries()) {
    place.parent = places[data.nodes[position]?.[4] ?? -1];
    place.parent?.children.push(place);
  }
  const uses = data.edges.flatMap(([from, to, relation, certain]) => {
    const source = places[from];
    const target = places[to];
    return source && target ? [{ source, target, relation, certain: certain === 1 }] : [];
  });
  for (const use of uses) {
    use.source.outgoing.push(use);
    use.target.incoming.push(use);
  }
  const files = places.filter((place) => place.kind === "file");
  // Files that share a name are told apart by their folders.
  for (const namesakes of Map.groupBy(files, (file) => file.label).values()) {
    if (namesakes.length > 1) for (const file of namesakes) file.label = file.id.split("/").slice(-2).join("/");
  }
  return { communities: data.communities, places, files, uses };
}

/** Gives each file a group as its parent. The groups come largest first. */
export function groupFiles({ communities, files }: Atlas, grouping: Grouping): Place[] {
  const nameOf = (file: Place) =>
    grouping === "community" ? (communities[file.community] ?? "") : file.id.replace(/[^/]*$/, "") || "./";
  const groups = [...Map.groupBy(files, nameOf)].map(([name, children]) => {
    const [[community] = [0]] = [...Map.groupBy(children, (file) => file.community)].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    const group = { ...newPlace(`/${name}`, name, "group", 0, community, 0), children };
    for (const file of children) file.parent = group;
    return group;
  });
  return groups.sort((a, b) =>
    grouping === "community" ? a.community - b.community : b.children.length - a.children.length,
  );
}

export const fileOf = (place: Place): Place => (place.kind === "file" || !place.parent ? place : fileOf(place.parent));

export const groupOf = (place: Place): Place => (place.parent ? groupOf(place.parent) : place);

/** `place` and everything in it. */
export function within(place: Place): Place[] {
  const found = [place];
  for (const member of found) for (const child of member.children) found.push(child);
  return found;
}

export const isSymbol = (place: Place) => place.kind !== "file" && place.kind !== "group";

/** Counts `uses` between the places that `lift` takes their ends to, the strongest bond first. */
export function bondsOf(uses: Use[], lift: (end: Place) => Place): Bond[] {
  const bonds: Bond[] = [];
  for (const [source, leaving] of Map.groupBy(uses, (use) => lift(use.source))) {
    for (const [target, { length }] of Map.groupBy(leaving, (use) => lift(use.target))) {
      if (source !== target) bonds.push({ source, target, count: length });
    }
  }
  return bonds.sort((a, b) => b.count - a.count);
}
