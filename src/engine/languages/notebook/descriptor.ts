import type { Descriptor } from "../api/descriptor.ts";

export const notebook: Descriptor = {
  name: "notebook",
  tier: "resolved",
  extensions: [".ipynb"],
  isEncoded: true,
  linksWith: "python",
  constructorNames: ["__init__"],
  load: async () => (await import("./index.ts")).language,
};
