import type { Descriptor } from "../api/descriptor.ts";

export const swift: Descriptor = {
  name: "swift",
  tier: "resolved",
  extensions: [".swift"],
  constructorNames: ["init"],
  analysis: async () => (await import("./analysis.ts")).analysis,
  load: async () => (await import("./index.ts")).language,
};
