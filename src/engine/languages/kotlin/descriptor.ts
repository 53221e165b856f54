import type { Descriptor } from "../descriptor.ts";

export const kotlin: Descriptor = {
  name: "kotlin",
  tier: "resolved",
  extensions: [".kt", ".kts"],
  load: async () => (await import("./index.ts")).language,
};
