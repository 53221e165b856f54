import type { Descriptor } from "../descriptor.ts";

export const go: Descriptor = {
  name: "go",
  tier: "resolved",
  extensions: [".go"],
  manifests: /^go\.(mod|work)$/,
  load: async () => (await import("./index.ts")).language,
};
