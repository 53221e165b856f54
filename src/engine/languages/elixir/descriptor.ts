import type { Descriptor } from "../api/descriptor.ts";

export const elixir: Descriptor = {
  name: "elixir",
  tier: "resolved",
  extensions: [".ex", ".exs"],
  interpreters: /^elixir$/,
  load: async () => (await import("./index.ts")).language,
};
