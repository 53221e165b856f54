/** What the analyses of a whole project know of Lua. */
import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: () => "Lua",
};
