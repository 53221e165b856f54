import type { Family } from "../tool.ts";

export const SEARCH: Family = {
  tracedecay_context: async () => (await import("./context.ts")).context,
  tracedecay_grep: async () => (await import("./grep.ts")).grep,
  tracedecay_search: async () => (await import("./search.ts")).search,
  tracedecay_find_exact_symbol: async () => (await import("./search.ts")).findExactSymbol,
};
