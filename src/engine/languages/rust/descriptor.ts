import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "./testing.ts";

export const rust: Descriptor = {
  name: "rust",
  tier: "resolved",
  extensions: [".rs"],
  manifests: /^Cargo\.toml$/,
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};
