import type { Atlas } from "./atlas.ts";
import type { Role } from "./data.ts";
import { foldersOf, type Grouping, groupFiles } from "./groups.ts";
import { arrangeGroups } from "./layout.ts";
import { type Bond, filesIn, isGroup, liftBonds, lineageOf, outermost, type Place } from "./place.ts";

/** One arrangement of the atlas. Making one rearranges the places, which ends the use of the one before. */
export class Chart {
  readonly grouping: Grouping;
  /** The outermost groups, the largest first. */
  readonly groups: Place[];
  /** Between the files that are shown. */
  readonly links: Bond[];
  readonly #roles: ReadonlySet<Role>;
  readonly #linksFrom: Map<Place, Bond[]>;
  readonly #roads = new Map<Place | undefined, Bond[]>();
  readonly #groupsById = new Map<string, Place>();

  constructor(atlas: Atlas, grouping: Grouping, roles: ReadonlySet<Role>, aspect: number) {
    this.grouping = grouping;
    this.#roles = roles;
    this.groups = groupFiles(atlas, grouping, roles);
    this.links = atlas.links.filter(({ source, target }) => this.shows(source) && this.shows(target));
    this.#linksFrom = Map.groupBy(this.links, (link) => link.source);
    const all = [...this.groups];
    for (const group of all) {
      this.#groupsById.set(group.id, group);
      all.push(...group.children.filter(isGroup));
      const { length } = filesIn(group);
      group.detail ??= `${length.toLocaleString("en")} ${length === 1 ? "file" : "files"}`;
    }
    arrangeGroups(this.groups, this.roadsIn(undefined), aspect);
  }

  shows = ({ role }: Pick<Place, "role">): boolean => this.#roles.has(role);

  /** The group of that id. A folder that has no circle of its own, such as `src/`, gives the groups that it is shown as. */
  groupsAt(id: string): Place[] {
    const group = this.#groupsById.get(id);
    if (group) return [group];
    if (this.grouping !== "folder" || !id.endsWith("/")) return [];
    const isInside = (place?: Place) => place?.id.startsWith(id);
    return [...this.#groupsById.values().filter((inner) => isInside(inner) && !isInside(inner.parent))];
  }

  /** The innermost folder on the map that holds `path`, or held it. */
  folderAround(path: string): Place | undefined {
    if (this.grouping !== "folder") return undefined;
    const folders = foldersOf(path);
    const own = folders.at(-1) ?? "";
    const groups = [`${own}*`, ...folders.toReversed()].map((folder) => this.#groupsById.get(`/${folder}`));
    // An outermost folder that holds only a folder is shown as that.
    const parts = this.groupsAt(`/${own}`);
    return groups.find(Boolean) ?? (parts.length === 1 ? parts[0] : undefined);
  }

  /** The dependencies among the children of `group`, or else among the outermost groups. The strongest come first. */
  roadsIn(group: Place | undefined): Bond[] {
    let roads = this.#roads.get(group);
    if (!roads) {
      const links = group ? filesIn(group).flatMap((file) => this.#linksFrom.get(file) ?? []) : this.links;
      roads = liftBonds(links, group ? (end) => lineageOf(end).find(({ parent }) => parent === group) : outermost);
      this.#roads.set(group, roads);
    }
    return roads;
  }
}
