import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "./testing.ts";

export const php: Descriptor = {
  name: "php",
  tier: "resolved",
  extensions: [".php", ".phtml"],
  interpreters: /^php[\d.]*$/,
  constructorNames: ["__construct"],
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};

export const blade: Descriptor = {
  name: "blade",
  tier: "resolved",
  extensions: [],
  paths: /\.blade\.php$/i,
  linksWith: php.name,
  analysis: php.analysis,
  load: async () => (await import("./index.ts")).templates,
};
