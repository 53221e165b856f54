import type { Analysis } from "../api/analysis/analysis.ts";
import { manifest } from "../jvm/package-facts.ts";

export const analysis: Analysis = {
  titleOf: () => "Scala",
  manifest,
  startsProgram: ({ code }) => /\bdef main\(|@main\b|\bextends (IO)?App\b/.test(code),
};
