import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isDirectory } from "../../workspace/project-root.ts";

/** What to read for orientation, best first. */
const ARTIFACTS = ["wiki/index.md", "GRAPH_REPORT.md", "graph.json"] as const;

export type Artifact = (typeof ARTIFACTS)[number];

export interface Output {
  /** The folder that the graph describes, where graphify's commands run. */
  root: string;
  /** `graphify-out`, as an absolute path. */
  folder: string;
}

/** The nearest output folder from `directory` up to `projectRoot`. Both are real paths. */
export function findOutput(directory: string, projectRoot: string): Output | undefined {
  const name = process.env.GRAPHIFY_OUT?.trim() || "graphify-out";
  for (let root = directory; ; root = dirname(root)) {
    const folder = resolve(root, name);
    if (folder !== root && isDirectory(folder)) return { root, folder };
    if (root === projectRoot || root === dirname(root)) return undefined;
  }
}

export const artifactsIn = ({ folder }: Output): Artifact[] =>
  ARTIFACTS.filter((artifact) => existsSync(join(folder, artifact)));
