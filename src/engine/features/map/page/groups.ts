import type { Atlas } from "./atlas.ts";
import type { Role } from "./data.ts";
import { isGroup, newPlace, type Place } from "./place.ts";

export type Grouping = "folder" | "community";

/** A folder with more than this share of the code, such as `src/`, gives way to the folders in it. */
const DOMINANT_SHARE = 0.5;
/** From this many packages on, they are the main parts however their sizes differ. */
const MANY_PACKAGES = 3;
/** A project is flat if one folder has this share of its files, and more than a glance takes in. */
const FLAT_SHARE = 0.8;
const FLAT_FILES = 30;

/** Nests the files and symbols that have one of `roles` in groups. Returns the outermost, the largest first. */
export function groupFiles(atlas: Atlas, grouping: Grouping, roles: ReadonlySet<Role>): Place[] {
  for (const place of atlas.places) {
    if (place.children.length > 0) place.children = [];
    place.isLaidOut = false;
    place.weight = 1 + Math.log2(1 + place.users) / 2;
    if (place.kind === "file") Object.assign(place, { parent: undefined, colour: -1 });
  }
  // Members follow their parents, so going backwards weighs them first.
  for (const place of atlas.places.toReversed()) {
    if (!place.parent || !roles.has(place.role)) continue;
    place.parent.children.push(place);
    place.parent.weight += place.weight;
  }
  const files = atlas.files.filter(({ role }) => roles.has(role));
  if (files.length === 0) return [];
  const groups = grouping === "folder" ? mainFolders(files, atlas.data.packages) : communities(files, atlas);
  groups.sort((a, b) => b.weight - a.weight);
  for (const [colour, group] of groups.entries()) {
    group.parent = undefined;
    paint(group, colour);
  }
  return groups;
}

function paint(place: Place, colour: number): void {
  place.colour = colour;
  if (isGroup(place)) for (const child of place.children) paint(child, colour);
}

function newGroup(name: string, label: string, children: Place[]): Place {
  const weight = children.reduce((sum, child) => sum + child.weight, 0);
  const group = { ...newPlace(`/${name}`, name, "group"), label, children, weight };
  for (const child of children) child.parent = group;
  return group;
}

function communities(files: Place[], { data }: Atlas): Place[] {
  const nameOf = new Map(data.files.map(({ path, community }) => [path, data.communities[community] ?? ""]));
  const groups = [...Map.groupBy(files, (file) => nameOf.get(file.id) ?? "")].map(([name, members]) => {
    const [folder = name, leading] = name.split(": ");
    return Object.assign(newGroup(name, folder, members), { detail: leading });
  });
  // A folder that several communities share tells none from the others, so their files lead.
  for (const sharing of Map.groupBy(groups, ({ label }) => label).values()) {
    for (const group of sharing.length > 1 ? sharing : []) {
      if (group.detail) Object.assign(group, { label: group.detail, detail: `in ${group.label}` });
    }
  }
  return groups;
}

/** The group of `files`, which all lie under `path`. A folder that holds only a folder is one with it. */
function folderOf(files: Place[], path: string, parentPath: string): Place {
  const byFolder = Map.groupBy(files, ({ id }) => id.slice(0, id.indexOf("/", path.length) + 1));
  const [only] = byFolder.keys();
  if (only && byFolder.size === 1) return folderOf(files, only, parentPath);
  const children = [...byFolder].flatMap(([folder, inside]) => (folder ? folderOf(inside, folder, path) : inside));
  const steps = path.slice(parentPath.length, -1).split("/");
  return newGroup(path, steps.length > 2 ? `${steps[0]}/…/${steps.at(-1)}` : steps.join("/"), children);
}

/** The packages and top folders: where a newcomer would start. */
function mainFolders(files: Place[], packages: string[]): Place[] {
  const root = folderOf(files, "", "");
  const packageFolders = packages.map((folder) => `${folder}/`).filter((folder) => holdsAny(folder, files));

  function partsOf(folder: Place): Place[] {
    const { folders = [], loose = [] } = Object.groupBy(folder.children, (child) =>
      isGroup(child) ? "folders" : "loose",
    );
    const parts = folders.flatMap((inner) => {
      const own = packageFolders.findLast((path) => inner.name.startsWith(path) && path.length > folder.name.length);
      if (own) inner.label = lastStep(own);
      const isDominant = inner.weight > DOMINANT_SHARE * root.weight;
      const givesWay = own
        ? isDominant && packageFolders.length < MANY_PACKAGES
        : isDominant || packageFolders.some((path) => path.startsWith(inner.name));
      return givesWay && inner.children.some(isGroup) ? partsOf(inner) : inner;
    });
    if (loose.length === 0) return parts;
    if (parts.length === 0) return [Object.assign(folder, { label: lastStep(folder.name) || "top level" })];
    return [...parts, newGroup(`${folder.name}*`, folder.name ? `${lastStep(folder.name)}/*` : "top level", loose)];
  }

  const parts = partsOf(root);
  for (const namesakes of Map.groupBy(parts, (part) => part.label).values()) {
    if (namesakes.length > 1)
      for (const part of namesakes) part.label = part.name.split("/").filter(Boolean).slice(-2).join("/");
  }
  return parts;
}

const holdsAny = (folder: string, files: Place[]) => files.some(({ id }) => id.startsWith(folder));

/** `a/` and `a/b/` for `a/b/c.ts`. */
export const foldersOf = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));

/** Every folder, for search. These stand for folders whatever the grouping, and are never drawn. */
export function allFolders({ files }: Atlas): Place[] {
  const folders = new Map<string, Place>();
  for (const { id, role } of files) {
    for (const path of foldersOf(id)) {
      const folder = folders.get(path) ?? { ...newPlace(`/${path}`, path, "group", role), label: lastStep(path) };
      if (role === "code") folder.role = role;
      folder.users++;
      folders.set(path, folder);
    }
  }
  return [...folders.values()];
}

const lastStep = (path: string) => path.split("/").at(-2) ?? "";

/** Folders tell nothing about a project that keeps most of its code in one. */
export function usualGroupingOf({ files }: Atlas): Grouping {
  const code = files.filter(({ role }) => role === "code");
  const folders = Map.groupBy(code, ({ id }) => id.slice(0, id.lastIndexOf("/") + 1));
  const isFlat = folders.values().some(({ length }) => length >= Math.max(FLAT_FILES, FLAT_SHARE * code.length));
  return isFlat ? "community" : "folder";
}
