import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "../jvm/testing.ts";

export const kotlin: Descriptor = {
  name: "kotlin",
  tier: "resolved",
  extensions: [".kt", ".kts"],
  linksWith: "java",
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};
