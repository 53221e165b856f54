import type { Analysis } from "../api/analysis/analysis.ts";
import { manifest } from "../jvm/package-facts.ts";

export const analysis: Analysis = {
  titleOf: () => "Kotlin",
  manifest,
  startsProgram: ({ code }) => /\bfun main\(/.test(code),
};
