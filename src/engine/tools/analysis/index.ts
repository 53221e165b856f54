/** The tools that explain or judge a whole project. */
import type { Family, Tool } from "../tool.ts";

const remembered = async (tool: Tool) => (await import("./remembered.ts")).remembered(tool);

export const ANALYSIS: Family = {
  tracedecay_circular: async () => remembered((await import("./circular.ts")).circular),
  tracedecay_complexity: async () => remembered((await import("./rankings.ts")).complexity),
  tracedecay_coupling: async () => remembered((await import("./rankings.ts")).coupling),
  tracedecay_dead_code: async () => remembered((await import("./dead-code.ts")).deadCodeTool),
  tracedecay_file_dependents: async () => (await import("./file-dependents.ts")).fileDependents,
  tracedecay_health: async () => remembered((await import("./health.ts")).health),
  tracedecay_hotspots: async () => remembered((await import("./rankings.ts")).hotspotsTool),
  tracedecay_implementations: async () => (await import("./hierarchy.ts")).implementations,
  tracedecay_largest: async () => remembered((await import("./rankings.ts")).largest),
  tracedecay_overview: async () => (await import("./overview.ts")).overview,
  tracedecay_test_risk: async () => remembered((await import("./rankings.ts")).testRisk),
  tracedecay_todos: async () => remembered((await import("./todos.ts")).todos),
  tracedecay_type_hierarchy: async () => (await import("./hierarchy.ts")).typeHierarchy,
};
