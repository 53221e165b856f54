import { whySecret, withoutSecrets } from "../data/secrets.ts";
import type { Descriptor } from "../descriptor.ts";

export const json: Descriptor = {
  name: "json",
  tier: "data",
  extensions: [".json", ".jsonc"],
  whyNotSource: whySecret,
  withoutSecrets,
  load: async () => (await import("./index.ts")).language,
};
