import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { commitAll, scratch } from "../../bench/lib/corpus.ts";
import { packagePath } from "../../src/workspace/package.ts";
import type { Call } from "./pi.ts";
import type { Rule } from "./rules.ts";

export interface Scenario {
  name: string;
  prompt: string;
  /** A right answer, for the judge and for the scripted model. */
  expected: string;
  /** What graphify-out/ holds. */
  graphify?: ("graph.json" | "GRAPH_REPORT.md" | "wiki")[];
  /** Files that are written after the graph is built. */
  changes?: Record<string, string>;
  rules: Rule[];
  /** The scripted model's calls. */
  script: Call[];
}

const FOLDER = packagePath("evals/scenarios");

/** The scenarios whose names start with one of `prefixes`; all if there is none. */
export function readScenarios(prefixes: string[]): Scenario[] {
  const names = readdirSync(FOLDER).map((file) => basename(file, ".json"));
  const unknown = prefixes.find((prefix) => !names.some((name) => name.startsWith(prefix)));
  if (unknown) throw new Error(`No scenario starts with "${unknown}". Choose from: ${names.join(", ")}.`);
  return names
    .filter((name) => prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix)))
    .map((name) => ({ name, ...JSON.parse(readFileSync(join(FOLDER, `${name}.json`), "utf8")) }));
}

/** A fresh copy of the sample project, as the scenario wants it. */
export function projectFor({ graphify, changes = {} }: Scenario): string {
  const root = scratch("project");
  cpSync(packagePath("evals/project"), root, { recursive: true });
  commitAll(root);
  if (graphify) {
    // No key reaches graphify, so it cannot call a model.
    const options = { cwd: root, env: { PATH: process.env.PATH, HOME: scratch("home") }, stdio: "pipe" } as const;
    execFileSync("graphify", ["update", "."], options);
    if (graphify.includes("wiki")) execFileSync("graphify", ["export", "wiki"], options);
    if (!graphify.includes("GRAPH_REPORT.md")) rmSync(join(root, "graphify-out/GRAPH_REPORT.md"));
  }
  for (const [path, text] of Object.entries(changes)) writeFileSync(join(root, path), text);
  return root;
}
