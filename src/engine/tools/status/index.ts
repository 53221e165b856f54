import type { Family } from "../tool.ts";

export const STATUS: Family = {
  tracedecay_active_project: async () => (await import("./active-project.ts")).activeProject,
  tracedecay_status: async () => (await import("./status.ts")).status,
};
