import type { Descriptor } from "../descriptor.ts";
import { testing } from "./testing.ts";

export const php: Descriptor = {
  name: "php",
  tier: "resolved",
  extensions: [".php", ".phtml"],
  interpreters: /^php[\d.]*$/,
  constructorNames: ["__construct"],
  testing,
  load: async () => (await import("./index.ts")).language,
};
