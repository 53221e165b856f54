import type { Analysis } from "../api/analysis/analysis.ts";
import { CHARACTER, DOUBLE_QUOTED, proseOf, SLASH_COMMENT, TRIPLE_QUOTED } from "../api/analysis/reading.ts";
import { manifest } from "../jvm/package-facts.ts";

export const analysis: Analysis = {
  titleOf: () => "Scala",
  prose: proseOf(SLASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER),
  branches: /\b(?:if|for|while)\b|\bcase\b(?!\s+(?:class|object|_\s*=>))|&&|\|\|/g,
  manifest,
  startsProgram: ({ code }) => /\bdef main\(|@main\b|\bextends (IO)?App\b/.test(code),
};
