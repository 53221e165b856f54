import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "../jvm/testing.ts";

export const java: Descriptor = {
  name: "java",
  tier: "resolved",
  extensions: [".java"],
  manifests: /^(pom\.xml|build\.gradle(\.kts)?)$/,
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  leads: async () => (await import("./leads.ts")).leads,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};
