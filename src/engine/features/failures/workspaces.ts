/** Tells which package of a workspace a task runner means by the label that it puts before a line. */
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import type { Project } from "../../model/project.ts";
import type { FolderOf } from "./log-lines.ts";

const MANIFEST = /(^|\/)(package|project)\.json$/;

/** A label is a package's name, its folder, or `.../` and the end of a long folder. */
export function workspaceFolders(project: Project): FolderOf {
  const folders = new Map<string, string>();
  for (const path of project.files.keys()) {
    if (!MANIFEST.test(path)) continue;
    const folder = posix.dirname(path);
    const name: unknown = parse(project.read(path))?.name;
    // The root's name is often that of a program, which starts its own messages with it.
    if (typeof name === "string" && folder !== ".") folders.set(name, folder);
    folders.set(folder, folder);
  }
  const endingIn = (end: string) => folders.values().find((folder) => folder.endsWith(end));
  return (label) => (label.startsWith(".../") ? endingIn(label.slice(3)) : folders.get(label));
}
