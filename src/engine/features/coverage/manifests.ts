/** Manifests that cannot be read as they stand. They decide what an import means, so edges may be missing. */

import { conflictLine } from "../../base/conflicts.ts";
import { folderOf, nameOf } from "../../base/folders.ts";
import { StampCache } from "../../base/stamp-cache.ts";
import { groupsSteeredBy, languageNamed } from "../../languages/registry.ts";
import type { Problem } from "../../model/graph.ts";
import type { Project, SkippedFile } from "../../model/project.ts";
import { strictError } from "../../syntax/strict-errors.ts";
import { groupOfFile } from "./file-kinds.ts";

const CACHED_FILES = 20_000;

const errors = new StampCache<Problem | undefined>(CACHED_FILES);
const manifestsByScan = new WeakMap<readonly string[], string[]>();

function steeringManifests({ allPaths }: Project): string[] {
  const paths = manifestsByScan.get(allPaths) ?? allPaths.filter((path) => groupsSteeredBy(path).length > 0);
  manifestsByScan.set(allPaths, paths);
  return paths;
}

/** Those too that only say how to build and test, such as a list of requirements. */
export async function allManifests(project: Project): Promise<string[]> {
  const languages = new Set(project.files.values().map(({ language }) => language));
  const analyses = await Promise.all([...languages].map((name) => languageNamed(name).analysis?.()));
  const names = analyses.flatMap((analysis) => analysis?.manifest?.name ?? []);
  const described = project.allPaths.filter((path) => names.some((name) => name.test(nameOf(path))));
  return [...new Set([...steeringManifests(project), ...described])];
}

/** What is wrong with a manifest, beside the syntax errors that the index has. */
export function manifestError(project: Project, path: string): Problem | undefined {
  return errors.ofFile(project, path, () => {
    try {
      const text = project.read(path);
      const line = conflictLine(text);
      if (line > 0) return { line, message: "Unresolved merge conflict" };
      return text.includes("\0") ? { line: 1, message: "Not text. Save it as UTF-8" } : strictError(path, text);
    } catch {
      return { line: 1, message: "Could not be read" };
    }
  });
}

export function brokenManifests(project: Project): SkippedFile[] {
  const skipped = new Map(project.skipped.map((file) => [file.path, file]));
  return steeringManifests(project).flatMap((path) => {
    const error = manifestError(project, path);
    return error ? { path, reason: `is broken at line ${error.line}: ${error.message}` } : (skipped.get(path) ?? []);
  });
}

/** Whether the manifest has a say in the imports of this indexed file. */
export function steers(project: Project, manifest: string, path: string): boolean {
  const folder = folderOf(manifest);
  const isBelow = folder === "." || path.startsWith(`${folder}/`);
  return isBelow && groupsSteeredBy(manifest).includes(groupOfFile(project, path) ?? "");
}
