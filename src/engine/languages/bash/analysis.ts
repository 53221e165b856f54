/** What the analyses of a whole project know of shell scripts. */
import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: () => "Shell",
};
