import type { Family } from "../tool.ts";

export const SOURCE: Family = {
  tracedecay_files: async () => (await import("./files.ts")).files,
  tracedecay_retrieve: async () => (await import("./retrieve.ts")).retrieve,
  tracedecay_source_outline: async () => (await import("./source.ts")).sourceOutline,
  tracedecay_source_body: async () => (await import("./source.ts")).sourceBody,
};
