import type { Family } from "../tool.ts";

export const DIAGNOSTICS: Family = {
  tracedecay_diagnose: async () => (await import("./diagnose.ts")).diagnose,
  tracedecay_diagnostics: async () => (await import("./diagnostics.ts")).diagnostics,
};
