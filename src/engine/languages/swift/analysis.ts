import type { Analysis } from "../api/analysis/analysis.ts";
import { DOUBLE_QUOTED, proseOf, SLASH_COMMENT, TRIPLE_QUOTED } from "../api/analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: () => "Swift",
  prose: proseOf(SLASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED),
  branches: /(?<!#)\b(?:if|guard|while|catch)\b|\bfor\s(?!\w+:)|^[ \t]*case\b|&&|\|\||\?\?|\s\?\s/gm,
  manifest: { name: /^Package\.swift$/, read: () => ({ isLibrary: true, commands: ["swift build", "swift test"] }) },
  startsProgram: ({ path, code }) => /(^|\/)main\.swift$/.test(path) || /^@main\b/m.test(code),
};
