import type { Descriptor } from "../api/descriptor.ts";
import { whySecret, withoutSecrets } from "../data/secrets.ts";

export const json: Descriptor = {
  name: "json",
  tier: "data",
  extensions: [".json", ".jsonc"],
  whyNotSource: whySecret,
  withoutSecrets,
  load: async () => (await import("./index.ts")).language,
};
