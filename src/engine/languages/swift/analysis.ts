import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: () => "Swift",
  manifest: { name: /^Package\.swift$/, read: () => ({ isLibrary: true, commands: ["swift build", "swift test"] }) },
  startsProgram: ({ path, code }) => /(^|\/)main\.swift$/.test(path) || /^@main\b/m.test(code),
};
