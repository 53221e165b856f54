import { resolve } from "node:path";
import { isDirectory, isTooBroad, projectRootOf } from "../../workspace/project-root.ts";
import { Refusal } from "../base/refusal.ts";

const NEXT_STEP =
  "Work from a project's folder, or name one with the `project` argument (--project on the command line).";

/** The root of the project around `directory`. */
export function locateProject(directory: string): string {
  if (!isDirectory(directory)) {
    const message = `${resolve(directory)} does not exist or is not a directory. ${NEXT_STEP}`;
    throw new Refusal("not_found_or_not_authorized", "project_not_found", message);
  }
  const root = projectRootOf(directory);
  if (isTooBroad(root)) {
    const message = `${root} is not a project: the home directory and the file system's root are never indexed. ${NEXT_STEP}`;
    throw new Refusal("invalid_request", "project_required", message);
  }
  return root;
}
