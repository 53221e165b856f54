import type { CatalogEntry } from "../../../catalog/types.ts";

export const DEFAULT_BUDGET = 4000;

const GROUP = "mind place";

export const SPECS: CatalogEntry[] = [
  {
    name: "mindplace_build",
    description: "Write a map of the code for people to graph-out/: graph.json, GRAPH_REPORT.md, graph.html.",
    parameters: {
      type: "object",
      properties: {
        path: { type: "string", description: "Folder to map and write in" },
        force: { type: "boolean", description: "Parse every file again" },
        update: { type: "boolean", description: "Keep the last build's options" },
        directed: { type: "boolean", description: "Rank and cluster by edge direction" },
        noViz: { type: "boolean", description: "Skip graph.html" },
        noReport: { type: "boolean", description: "Skip the report" },
      },
      additionalProperties: false,
    },
    read_only: false,
    group: GROUP,
    policy: { path_arguments: ["path"], idempotent: true },
  },
  {
    name: "mindplace_query",
    description: "Find the symbols that bear on a question and how they connect. Always fresh, needs no build.",
    parameters: {
      type: "object",
      properties: {
        question: { type: "string", minLength: 1 },
        budget: { type: "integer", minimum: 100, description: `Tokens, default ${DEFAULT_BUDGET}` },
      },
      required: ["question"],
      additionalProperties: false,
    },
    read_only: true,
    group: GROUP,
  },
  {
    name: "mindplace_explain",
    description: "Show where one symbol or file is defined, what uses it and what it uses.",
    parameters: {
      type: "object",
      properties: { name: { type: "string", minLength: 1, description: "Name, node id or path" } },
      required: ["name"],
      additionalProperties: false,
    },
    read_only: true,
    group: GROUP,
  },
];
