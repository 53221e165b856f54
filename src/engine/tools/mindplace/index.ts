import type { Family } from "../tool.ts";

export const MINDPLACE: Family = {
  mindplace_build: async () => (await import("./build.ts")).build,
  mindplace_explain: async () => (await import("./explain.ts")).explain,
  mindplace_query: async () => (await import("./query.ts")).query,
};
