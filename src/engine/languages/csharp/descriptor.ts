import type { Descriptor } from "../descriptor.ts";

export const csharp: Descriptor = {
  name: "csharp",
  tier: "resolved",
  extensions: [".cs", ".csx"],
  manifests: /\.csproj$/,
  load: async () => (await import("./index.ts")).language,
};
