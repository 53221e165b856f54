import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "./testing.ts";

export const csharp: Descriptor = {
  name: "csharp",
  tier: "resolved",
  extensions: [".cs", ".csx"],
  manifests: /\.csproj$/,
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};
