/**
 *     web/common -> ../common
 *     import { weekOf } from "./common/dates";
 *
 * Linkers know a file by its real path alone, so a use through a symbolic link has no edge.
 */

import { posix } from "node:path";
import { pathInside } from "../../../workspace/paths.ts";
import { folderOf } from "../../base/folders.ts";
import type { Project } from "../../model/project.ts";
import { groupOfFile } from "./file-kinds.ts";
import { holdsName } from "./file-words.ts";

export interface Link {
  path: string;
  target: string;
}

const isUnder = (folder: string, path: string) =>
  folder === "" || folder === "." || path === folder || path.startsWith(`${folder}/`);

export function linksInside({ root, links }: Project): Link[] {
  return links.flatMap((path) => {
    const target = pathInside(root, path);
    return target === undefined ? [] : { path, target };
  });
}

/** Whether a link could stand between `declaring` and some user. */
export const mayInvolve = ({ path, target }: Link, declaring: string): boolean =>
  isUnder(target, declaring) || isUnder(folderOf(path), declaring);

export function mayJoin(project: Project, { path, target }: Link, user: string, declaring: string): boolean {
  // Seen through the link, a file has the link's neighbours for its own.
  if (!isUnder(target, declaring)) return isUnder(target, user);
  if (folderOf(user) === folderOf(path) && target === declaring) return true;
  return !isUnder(target || "/", user) && holdsName(project, user, posix.parse(path).name);
}

/** The links through which these files may reach other sources of their language. */
export function linksUsedBy(project: Project, users: ReadonlySet<string>): Link[] {
  return linksInside(project).filter((link) => {
    const behind = [...project.files.keys().filter((path) => isUnder(link.target, path))];
    return users.values().some((user) => {
      const declaring = behind.find((path) => groupOfFile(project, path) === groupOfFile(project, user));
      return declaring !== undefined && declaring !== user && mayJoin(project, link, user, declaring);
    });
  });
}
