import type { Descriptor } from "../api/descriptor.ts";

export const bash: Descriptor = {
  name: "bash",
  tier: "resolved",
  extensions: [".sh", ".bash"],
  interpreters: /^(ba|da|k|z)?sh$/,
  analysis: async () => (await import("./analysis.ts")).analysis,
  load: async () => (await import("./index.ts")).language,
};
