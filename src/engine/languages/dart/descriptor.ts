import type { Descriptor } from "../api/descriptor.ts";

export const dart: Descriptor = {
  name: "dart",
  tier: "resolved",
  extensions: [".dart"],
  manifests: /^pubspec\.yaml$/,
  analysis: async () => (await import("./analysis.ts")).analysis,
  load: async () => (await import("./index.ts")).language,
};
