import type { Analysis } from "../analysis/analysis.ts";
import { DOUBLE_QUOTED, proseOf } from "../analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: () => "Shell",
  prose: proseOf(/#(?<!\S#).*/, DOUBLE_QUOTED, /'[^'\n]*'/),
  branches: /(?<![\w-])(?:if|elif|for|while|until)\s|&&|\|\||;;/g,
};
