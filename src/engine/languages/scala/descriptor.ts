import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "../jvm/testing.ts";

export const scala: Descriptor = {
  name: "scala",
  tier: "resolved",
  extensions: [".scala", ".sc"],
  linksWith: "java",
  indentationMatters: true,
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  load: async () => (await import("./index.ts")).language,
};
