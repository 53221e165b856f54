import type { Analysis } from "../api/analysis/analysis.ts";
import { DOUBLE_QUOTED, proseOf } from "../api/analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: () => "Shell",
  prose: proseOf(/#(?<!\S#).*/, DOUBLE_QUOTED, /'[^'\n]*'/),
  branches: /(?<![\w-])(?:if|elif|for|while|until)\s|&&|\|\||;;/g,
};
