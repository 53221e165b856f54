import type { Descriptor } from "../descriptor.ts";
import { testing } from "./testing.ts";

export const cpp: Descriptor = {
  name: "cpp",
  tier: "resolved",
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".c", ".hpp", ".hh", ".hxx", ".h++", ".h", ".ipp", ".tpp", ".inl"],
  testing,
  load: async () => (await import("./index.ts")).language,
};
