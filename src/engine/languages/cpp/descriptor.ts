import type { Descriptor } from "../api/descriptor.ts";
import { testing } from "./testing.ts";

export const cpp: Descriptor = {
  name: "cpp",
  tier: "resolved",
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".c", ".hpp", ".hh", ".hxx", ".h++", ".h", ".ipp", ".tpp", ".inl"],
  testing,
  analysis: async () => (await import("./analysis.ts")).analysis,
  load: async () => (await import("./index.ts")).language,
};
