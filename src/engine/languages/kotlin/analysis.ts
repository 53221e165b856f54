/** What the analyses of a whole project know of Kotlin. */
import type { Analysis } from "../api/analysis/analysis.ts";
import { manifest } from "../jvm/package-facts.ts";

export const analysis: Analysis = {
  titleOf: () => "Kotlin",
  manifest,
  startsProgram: (source) => source.declares("main"),
};
