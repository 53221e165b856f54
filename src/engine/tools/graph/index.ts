import type { Family } from "../tool.ts";

export const GRAPH: Family = {
  tracedecay_call_chain: async () => (await import("./call-chain.ts")).callChain,
  tracedecay_callers: async () => (await import("./calls.ts")).callers,
  tracedecay_callees: async () => (await import("./calls.ts")).callees,
  tracedecay_impact: async () => (await import("./impact.ts")).impact,
};
