import type { Atlas } from "./atlas.ts";
import type { Role } from "./data.ts";
import { type Grouping, groupFiles } from "./groups.ts";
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

  shows = (place: Place): boolean => isGroup(place) || this.#roles.has(place.role);

  group(id: string): Place | undefined {
    return this.#groupsById.get(id);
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
