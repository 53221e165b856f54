import type { Family } from "../tool.ts";

export const ROUTES: Family = {
  tracedecay_routes: async () => (await import("./routes.ts")).routes,
};
