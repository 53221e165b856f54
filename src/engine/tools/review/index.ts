import type { Family } from "../tool.ts";

export const REVIEW: Family = {
  tracedecay_affected: async () => (await import("./affected.ts")).affected,
  tracedecay_changelog: async () => (await import("./versions.ts")).changelog,
  tracedecay_commit_context: async () => (await import("./versions.ts")).commitContext,
  tracedecay_diff_context: async () => (await import("./diff-context.ts")).diffContext,
  tracedecay_pr_context: async () => (await import("./versions.ts")).prContext,
  tracedecay_test_map: async () => (await import("./test-map.ts")).testMap,
};
