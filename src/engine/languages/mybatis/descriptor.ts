import type { Descriptor } from "../api/descriptor.ts";

/** Only its content tells a mapper, so every XML file comes here. The others give no symbols and no text. */
export const mybatis: Descriptor = {
  name: "xml",
  tier: "data",
  extensions: [".xml"],
  linksWith: "java",
  load: async () => (await import("./index.ts")).language,
};
