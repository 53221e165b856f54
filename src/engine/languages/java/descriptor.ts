import type { Descriptor } from "../descriptor.ts";

export const java: Descriptor = {
  name: "java",
  tier: "resolved",
  extensions: [".java"],
  load: async () => (await import("./index.ts")).language,
};
