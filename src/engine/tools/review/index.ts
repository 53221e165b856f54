import type { Family } from "../tool.ts";

export const REVIEW: Family = {
  tracedecay_affected: async () => (await import("./affected.ts")).affected,
  tracedecay_diff_context: async () => (await import("./diff-context.ts")).diffContext,
  tracedecay_test_map: async () => (await import("./test-map.ts")).testMap,
};
