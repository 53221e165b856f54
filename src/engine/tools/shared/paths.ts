import { basename, resolve } from "node:path";
import { pathInside } from "../../../workspace/paths.ts";
import { Refusal } from "../../base/refusal.ts";
import { filesEndingIn } from "../../features/graph/find-symbol.ts";
import type { Project } from "../../model/project.ts";
import type { ToolContext } from "../tool.ts";
import { someOf } from "./format.ts";

export const isWithin = (folder: string, path: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

/** The project-relative form of a path that is absolute, or relative to the root or else to the caller's directory. */
export function projectPath({ project, cwd }: ToolContext, given: string): string {
  const readings = [given, resolve(cwd, given)].flatMap((path) => pathInside(project.root, path) ?? []);
  const path = readings.find((reading) => exists(project, reading)) ?? readings[0];
  if (path !== undefined) return path;
  const message = `${given} is outside the project ${project.root}. Give a path inside it.`;
  throw new Refusal("not_found_or_not_authorized", "path_outside_project", message);
}

const exists = (project: Project, path: string): boolean =>
  project.files.has(path) || project.allPaths.some((other) => isWithin(path, other));

/** Like `projectPath`, for a file or folder that must be there. */
export function existingPath(context: ToolContext, given: string): string {
  const path = projectPath(context, given);
  if (path === "" || exists(context.project, path)) return path;
  throw notIndexed(context.project, path);
}

export function indexedFile(context: ToolContext, given: string): string {
  const path = projectPath(context, given);
  if (context.project.files.has(path)) return path;
  throw notIndexed(context.project, path);
}

export const filesWithin = (project: Project, path: string): string[] =>
  project.files.has(path) ? [path] : [...project.files.keys()].filter((file) => isWithin(path, file));

function notIndexed(project: Project, path: string): Refusal {
  return new Refusal(
    "not_found_or_not_authorized",
    "file_not_indexed",
    `${path || "."} ${whyNotIndexed(project, path)}`,
  );
}

function whyNotIndexed(project: Project, path: string): string {
  const skipped = project.skipped.find((file) => file.path === path);
  if (skipped) return `is not indexed (${skipped.reason}). Read the file itself.`;
  if (project.allPaths.includes(path)) return "is in no indexed language. Read it, or use tracedecay_grep.";
  if (exists(project, path)) return "is a folder. Name one file; tracedecay_files lists them.";
  const namesakes = filesEndingIn(project, basename(path));
  const hint =
    namesakes.length > 0 ? `Did you mean ${someOf(namesakes, 5)}?` : "tracedecay_files lists what is indexed.";
  return `does not exist in ${project.root}, or is ignored. ${hint}`;
}
