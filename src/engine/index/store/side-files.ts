/**
 * What a tool that only reads, and so holds no write lock, keeps in a file beside the index. Whoever loads it checks it
 * against the project, so any process may replace it.
 */
import { readFileSync } from "node:fs";
import { PACKAGE_VERSION } from "../../../workspace/package.ts";
import { writeAtomically } from "../../../workspace/write-atomically.ts";
import type { Project } from "../../model/project.ts";
import { type SideFile, sideFileOf } from "./location.ts";
import { pack, unpack } from "./packing.ts";

export function loadSideFile<Value>({ state }: Project, name: SideFile): Value | undefined {
  if (!state.file) return undefined;
  try {
    const [version, value] = unpack<[string, Value]>(readFileSync(sideFileOf(state.file, name)));
    return version === PACKAGE_VERSION ? value : undefined;
  } catch {
    return undefined;
  }
}

export function saveSideFile({ state }: Project, name: SideFile, value: unknown): void {
  try {
    if (state.file) writeAtomically(sideFileOf(state.file, name), pack([PACKAGE_VERSION, value]));
  } catch {
    // The next process works it out again.
  }
}
