import type { Descriptor } from "../descriptor.ts";

export const php: Descriptor = {
  name: "php",
  tier: "resolved",
  extensions: [".php", ".phtml"],
  interpreters: /^php[\d.]*$/,
  constructorNames: ["__construct"],
  load: async () => (await import("./index.ts")).language,
};
