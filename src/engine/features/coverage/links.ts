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
import { holdsName } from "./file-words.ts";

export interface Link {
  path: string;
  target: string;
}

export const isUnder = (folder: string, path: string): boolean =>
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
  if (isUnder(target, user)) return false;
  // An alias or a re-export hides the link's name from the files around it.
  return isUnder(folderOf(path), user) || holdsName(project, user, posix.parse(path).name);
}
