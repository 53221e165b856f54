import type { Descriptor } from "../descriptor.ts";
import { testing } from "./testing.ts";

export const rust: Descriptor = {
  name: "rust",
  tier: "resolved",
  extensions: [".rs"],
  manifests: /^Cargo\.toml$/,
  testing,
  load: async () => (await import("./index.ts")).language,
};
