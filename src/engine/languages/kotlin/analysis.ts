import type { Analysis } from "../api/analysis/analysis.ts";
import { CHARACTER, DOUBLE_QUOTED, proseOf, SLASH_COMMENT, TRIPLE_QUOTED } from "../api/analysis/reading.ts";
import { manifest } from "../jvm/package-facts.ts";

export const analysis: Analysis = {
  titleOf: () => "Kotlin",
  prose: proseOf(SLASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER),
  branches: /\b(?:if|for|while|catch)\b|&&|\|\||\?:|^(?![ \t]*else\b)[^{(\n]*->/gm,
  manifest,
  startsProgram: ({ code }) => /\bfun main\(/.test(code),
};
