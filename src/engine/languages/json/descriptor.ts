import { whySecret } from "../../base/secrets/files.ts";
import type { Descriptor } from "../api/descriptor.ts";

export const json: Descriptor = {
  name: "json",
  tier: "data",
  extensions: [".json", ".jsonc"],
  whyNotSource: whySecret,
  load: async () => (await import("./index.ts")).language,
};
