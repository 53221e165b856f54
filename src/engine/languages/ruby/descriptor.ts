import type { Descriptor } from "../descriptor.ts";

export const ruby: Descriptor = {
  name: "ruby",
  tier: "resolved",
  extensions: [".rb", ".rake"],
  fileNames: /^Rakefile$/,
  interpreters: /^ruby$/,
  constructorNames: ["initialize"],
  load: async () => (await import("./index.ts")).language,
};
