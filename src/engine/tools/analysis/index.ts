/** The tools that explain or judge a whole project. */
import type { Family } from "../tool.ts";

export const ANALYSIS: Family = {
  tracedecay_circular: async () => (await import("./circular.ts")).circular,
  tracedecay_complexity: async () => (await import("./rankings.ts")).complexity,
  tracedecay_coupling: async () => (await import("./rankings.ts")).coupling,
  tracedecay_dead_code: async () => (await import("./dead-code.ts")).deadCodeTool,
  tracedecay_file_dependents: async () => (await import("./file-dependents.ts")).fileDependents,
  tracedecay_health: async () => (await import("./health.ts")).health,
  tracedecay_hotspots: async () => (await import("./rankings.ts")).hotspotsTool,
  tracedecay_implementations: async () => (await import("./hierarchy.ts")).implementations,
  tracedecay_largest: async () => (await import("./rankings.ts")).largest,
  tracedecay_overview: async () => (await import("./overview.ts")).overview,
  tracedecay_test_risk: async () => (await import("./rankings.ts")).testRisk,
  tracedecay_todos: async () => (await import("./todos.ts")).todos,
  tracedecay_type_hierarchy: async () => (await import("./hierarchy.ts")).typeHierarchy,
};
