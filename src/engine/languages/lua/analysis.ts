import type { Analysis } from "../api/analysis/analysis.ts";
import { DOUBLE_QUOTED, proseOf, SINGLE_QUOTED } from "../api/analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: () => "Lua",
  prose: proseOf(/--\[=*\[[\s\S]*?\]=*\]|--.*/, /\[=*\[[\s\S]*?\]=*\]/, DOUBLE_QUOTED, SINGLE_QUOTED),
  branches: /\b(?:if|elseif|for|while|until|and|or)\b/g,
};
