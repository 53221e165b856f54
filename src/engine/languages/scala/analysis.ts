/** What the analyses of a whole project know of Scala. */
import type { Analysis } from "../api/analysis/analysis.ts";
import { manifest } from "../jvm/package-facts.ts";

export const analysis: Analysis = {
  titleOf: () => "Scala",
  manifest,
  startsProgram: (source) =>
    source.declares("main") ||
    source.syntax.symbols.some(
      ({ decorators, bases }) =>
        decorators.some(({ name }) => name === "main") || bases.includes("App") || bases.includes("IOApp"),
    ),
};
