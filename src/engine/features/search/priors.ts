import { languageOf } from "../../languages/registry.ts";
import { isInlineTest, isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Question } from "./question.ts";
import { PRIORS } from "./weights.ts";

const PERIPHERY =
  /^testing\/|(^|\/)_?(examples?|samples?|demos?|bench(es|marks?)?|docs?|fixtures?|vendor|third_party|externals?)\/|\.d\.\w+$/;
const KINDS: Partial<Record<SymbolKind, number>> = {
  file: 0.8,
  module: 0.8,
  interface: 0.8,
  type: 0.8,
  field: 0.7,
  variable: 0.95,
};

/** How likely a task is to be about a file, whatever its words. */
export function filePrior(path: string, { asksForTests, asksForData, mentions }: Question): number {
  if (mentions.some(({ text, weight }) => weight >= 1 && (path === text || path.endsWith(`/${text}`)))) return 1;
  if (isTestPath(path)) return asksForTests ? PRIORS.wantedTest : PRIORS.test;
  if (languageOf(path)?.tier === "data") return asksForData ? 1 : PRIORS.data;
  return PERIPHERY.test(path) ? PRIORS.periphery : 1;
}

export function symbolPrior(project: Project, symbol: CodeSymbol, { asksForTests }: Question): number {
  // An interface's method has no body, and tells as little as a field.
  const isDeclaredOnly = symbol.kind === "method" && project.symbol(symbol.parent ?? "")?.kind === "interface";
  return (
    (KINDS[isDeclaredOnly ? "field" : symbol.kind] ?? 1) * (isInlineTest(symbol) && !asksForTests ? PRIORS.test : 1)
  );
}
