import type { Descriptor } from "../descriptor.ts";

export const json: Descriptor = {
  name: "json",
  tier: "data",
  extensions: [".json", ".jsonc"],
  load: async () => (await import("./index.ts")).language,
};
