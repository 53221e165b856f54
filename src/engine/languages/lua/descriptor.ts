import type { Descriptor } from "../api/descriptor.ts";

export const lua: Descriptor = {
  name: "lua",
  tier: "resolved",
  extensions: [".lua"],
  interpreters: /^(lua[\d.]*|luajit|texlua)$/,
  analysis: async () => (await import("./analysis.ts")).analysis,
  load: async () => (await import("./index.ts")).language,
};
