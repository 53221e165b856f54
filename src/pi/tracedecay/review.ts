import type { Subcommand } from "./subcommands.ts";

/** The built-in engine reviews, whichever backend serves the model. */
export const run: Subcommand = (service, base) =>
  service.askEngine("tracedecay_pr_context", base ? { base_ref: base } : {});
