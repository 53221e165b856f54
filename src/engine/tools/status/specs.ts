import type { CatalogEntry } from "../../../catalog/types.ts";

const NO_ARGUMENTS = { type: "object", properties: {}, additionalProperties: false };

export const SPECS: CatalogEntry[] = [
  {
    name: "tracedecay_status",
    description:
      "Report what the index holds: counts by language, the files that were skipped and why, and the engine's limits.",
    parameters: NO_ARGUMENTS,
    read_only: true,
    group: "project",
    policy: { everyday: true, summary: "What the index holds, and which files it skipped." },
  },
  {
    name: "tracedecay_active_project",
    description:
      "Name the project that answers come from: its root, and its primary checkout if it is a linked worktree.",
    parameters: NO_ARGUMENTS,
    read_only: true,
    group: "project",
    policy: { everyday: true, summary: "The project root that answers come from." },
  },
];
