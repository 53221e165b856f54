import type { Descriptor } from "../api/descriptor.ts";
import { isMinified } from "./file-kinds.ts";
import { packageParts } from "./modules/manifest.ts";
import { testing } from "./testing.ts";

export const typescript: Descriptor = {
  name: "typescript",
  tier: "resolved",
  extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
  interpreters: /^(node|nodejs|bun|deno|tsx|ts-node|zx)$/,
  manifests: /^(package\.json|[tj]sconfig.*\.json|pnpm-workspace\.yaml)$/,
  manifestParts: { name: "package.json", read: packageParts },
  constructorNames: ["constructor"],
  whyNotSource: (path, content) => (isMinified(path, content) ? "is minified" : undefined),
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  leads: async () => (await import("./leads.ts")).leads,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};
