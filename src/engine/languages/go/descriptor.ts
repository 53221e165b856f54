import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "./testing.ts";

export const go: Descriptor = {
  name: "go",
  tier: "resolved",
  extensions: [".go"],
  manifests: /^go\.(mod|work)$/,
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  leads: async () => (await import("./leads.ts")).leads,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};
