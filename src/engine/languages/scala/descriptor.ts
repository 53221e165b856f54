import type { Descriptor } from "../descriptor.ts";

export const scala: Descriptor = {
  name: "scala",
  tier: "resolved",
  extensions: [".scala", ".sc"],
  load: async () => (await import("./index.ts")).language,
};
