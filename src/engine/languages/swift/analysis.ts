/** What the analyses of a whole project know of Swift. */
import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: () => "Swift",
  manifest: { name: /^Package\.swift$/, read: () => ({ isLibrary: true, commands: ["swift build", "swift test"] }) },
  startsProgram: ({ path, syntax }) =>
    /(^|\/)main\.swift$/.test(path) ||
    syntax.symbols.some(({ decorators }) => decorators.some(({ name }) => name === "main")),
};
