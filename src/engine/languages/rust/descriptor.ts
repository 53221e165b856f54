import type { Descriptor } from "../descriptor.ts";

export const rust: Descriptor = {
  name: "rust",
  tier: "resolved",
  extensions: [".rs"],
  manifests: /^Cargo\.toml$/,
  load: async () => (await import("./index.ts")).language,
};
