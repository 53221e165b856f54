import type { Descriptor } from "../descriptor.ts";
import { testing } from "../jvm/testing.ts";

export const java: Descriptor = {
  name: "java",
  tier: "resolved",
  extensions: [".java"],
  testing,
  load: async () => (await import("./index.ts")).language,
};
