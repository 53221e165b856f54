/**
 * The last table of a worktree, with all that it was read from. It lies in a file beside the index, because a tool that
 * only reads holds no write lock. It is checked against the project before use, so any process may replace it.
 */
import { readFileSync } from "node:fs";
import { PACKAGE_VERSION } from "../../../workspace/package.ts";
import { writeAtomically } from "../../../workspace/write-atomically.ts";
import { routesFileOf } from "../../index/store/location.ts";
import { pack, unpack } from "../../index/store/packing.ts";
import type { Project } from "../../model/project.ts";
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
  hashes: Record<string, string>;
  /** For each link group with routes, a digest of its sources and manifests. */
  groups: Record<string, string>;
  found: Found;
  parts: Record<string, Part>;
  /** Files that could not be searched. */
  notes: string[];
}

export function loadReading({ state }: Project): Reading | undefined {
  if (!state.file) return undefined;
  try {
    const [version, reading] = unpack<[string, Reading]>(readFileSync(routesFileOf(state.file)));
    return version === PACKAGE_VERSION ? reading : undefined;
  } catch {
    return undefined;
  }
}

export function saveReading({ state }: Project, reading: Reading): void {
  try {
    if (state.file) writeAtomically(routesFileOf(state.file), pack([PACKAGE_VERSION, reading]));
  } catch {
    // The next process reads the routes again.
  }
}
