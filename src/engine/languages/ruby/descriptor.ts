import type { Descriptor } from "../descriptor.ts";
import { testing } from "./testing.ts";

export const ruby: Descriptor = {
  name: "ruby",
  tier: "resolved",
  extensions: [".rb", ".rake"],
  fileNames: /^Rakefile$/,
  interpreters: /^ruby$/,
  constructorNames: ["initialize"],
  testing,
  load: async () => (await import("./index.ts")).language,
};
