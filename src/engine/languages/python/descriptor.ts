import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "./testing.ts";

export const python: Descriptor = {
  name: "python",
  tier: "resolved",
  extensions: [".py", ".pyi", ".pyw"],
  fileNames: /^SCons(truct|cript)$/,
  interpreters: /^((python|pypy)[\d.]*|uv)$/,
  manifests: /^(pyproject\.toml|setup\.cfg)$/,
  constructorNames: ["__init__"],
  indentationMatters: true,
  indentedStrings: "documentation",
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  leads: async () => (await import("./leads.ts")).leads,
  routing: async () => (await import("./routes.ts")).routing,
  load: async () => (await import("./index.ts")).language,
};
