/** The last table of a worktree, with all that it was read from. */

import type { Project } from "../../model/project.ts";
import { loadSideFile, saveSideFile } from "../store/side-files.ts";
import type { Found } from "./evidence.ts";
import type { Answers } from "./inputs.ts";
import type { RouteTable } from "./route.ts";

/** The routes of one link group, or of one file that is a route by its place. */
export interface Part extends RouteTable {
  /** A digest of the files that it was told to read. */
  seeds: string;
  answers: Answers;
}

export interface Reading {
  generation: string;
  /** Of each indexed file. */
  hashes: [path: string, hash: string][];
  /** For each link group with routes, a digest of its sources and manifests. */
  groups: Record<string, string>;
  found: Found;
  parts: Record<string, Part>;
  /** Files that could not be searched. */
  notes: string[];
}

export const loadReading = (project: Project) => loadSideFile<Reading>(project, "routes");
export const saveReading = (project: Project, reading: Reading) => saveSideFile(project, "routes", reading);
