import type { Family } from "../tool.ts";

export const MEMORY: Family = {
  tracedecay_fact_feedback: async () => (await import("./change.ts")).feedback,
  tracedecay_fact_store_add: async () => (await import("./add.ts")).add,
  tracedecay_fact_store_get: async () => (await import("./find.ts")).get,
  tracedecay_fact_store_list: async () => (await import("./find.ts")).list,
  tracedecay_fact_store_probe: async () => (await import("./find.ts")).probe,
  tracedecay_fact_store_related: async () => (await import("./find.ts")).related,
  tracedecay_fact_store_remove: async () => (await import("./change.ts")).remove,
  tracedecay_fact_store_search: async () => (await import("./find.ts")).search,
  tracedecay_fact_store_supersede: async () => (await import("./change.ts")).supersede,
  tracedecay_fact_store_update: async () => (await import("./change.ts")).update,
  tracedecay_memory_status: async () => (await import("./status.ts")).status,
};
