import type { MindplaceBuildArgs } from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import { exportGraph } from "../../features/graph/export.ts";
import { analyse, type CodeMap, isDirectedJson, renderJson, withinFolder } from "../../features/map/code-map.ts";
import { renderHtml } from "../../features/map/html.ts";
import { outlineOf } from "../../features/map/outline.ts";
import { overlaysOf } from "../../features/map/overlays.ts";
import { pageData } from "../../features/map/page-data.ts";
import { renderReport } from "../../features/map/report.ts";
import { flag, object, text } from "../schema.ts";
import { defineTool } from "../tool.ts";
import { OutputFolder } from "./output-folder.ts";

const GRAPH = "graph.json";
const REPORT = "GRAPH_REPORT.md";
const PAGE = "graph.html";

interface Outcome {
  written: string[];
  unchanged: string[];
  /** Skipped this time, but still there from an earlier build. */
  leftOver: string[];
}

export const build = defineTool<MindplaceBuildArgs>({
  name: "mindplace_build",
  description: "Write a map of the code for people to graph-out/: graph.json, GRAPH_REPORT.md, graph.html.",
  parameters: object({
    path: text("Folder to map and write in"),
    force: flag("Parse every file again"),
    update: flag("Keep the last build's options"),
    directed: flag("Rank and cluster by edge direction"),
    noViz: flag("Skip graph.html"),
    noReport: flag("Skip the report"),
  }),
  read_only: false,
  group: "mind place",
  policy: { path_arguments: ["path"], idempotent: true },
  async run(args, context) {
    const { root } = context.project;
    const output = new OutputFolder(root, args.path ?? ".");
    const { directed = false, noReport, noViz } = { ...(args.update ? lastOptions(output) : {}), ...args };
    const project = args.force ? await context.open(root, { rebuild: true }) : context.project;
    const graph = withinFolder(await exportGraph(project), output.scope);
    // An earlier map must not outlive the code that it shows, so only a first build needs something to map.
    if (graph.nodes.length === 0 && output.read(GRAPH) === undefined) throw nothingToMap(output.scope || root);

    const map = analyse(graph, directed);
    const outline = await outlineOf(project, output.scope);
    const page = async () => pageData(project, map, outline, await overlaysOf(project, output.scope, context.signal));
    const contents = {
      [GRAPH]: renderJson(map),
      [REPORT]: noReport ? undefined : renderReport(map, outline),
      [PAGE]: noViz ? undefined : renderHtml(await page()),
    };
    const outcome: Outcome = { written: [], unchanged: [], leftOver: [] };
    for (const [name, text] of Object.entries(contents)) {
      const path = `${output.path}/${name}`;
      const before = output.read(name);
      if (text === undefined) {
        if (before !== undefined) outcome.leftOver.push(path);
      } else if (text === before && !args.force) {
        outcome.unchanged.push(path);
      } else {
        output.write(name, text);
        outcome.written.push(path);
      }
    }
    return describe(map, output.path, outcome);
  },
});

function lastOptions(output: OutputFolder): MindplaceBuildArgs {
  const json = output.read(GRAPH);
  if (json === undefined) return {};
  const isMissing = (name: string) => output.read(name) === undefined;
  return { directed: isDirectedJson(json), noReport: isMissing(REPORT), noViz: isMissing(PAGE) };
}

function nothingToMap(folder: string): Refusal {
  const message = `${folder} has no indexed source file, so there is nothing to map. Check the path and the ignore rules.`;
  return new Refusal("invalid_request", "nothing_to_map", message);
}

function describe(map: CodeMap, directory: string, { written, unchanged, leftOver }: Outcome) {
  const counts = {
    files: map.nodes.filter((node) => node.type === "file").length,
    nodes: map.nodes.length,
    edges: map.edges.length,
    communities: map.communities.length,
  };
  const lists = { Wrote: written, "Already up to date": unchanged, "Left from an earlier build": leftOver };
  const lines = [
    `Mind place built (${Object.entries(counts)
      .map(([noun, count]) => `${noun}: ${count}`)
      .join(", ")}).`,
    ...Object.entries(lists).flatMap(([title, paths]) => (paths.length > 0 ? [`${title}: ${paths.join(", ")}`] : [])),
  ];
  return { text: lines.join("\n"), data: { directory, ...counts, directed: map.directed, written, unchanged } };
}
