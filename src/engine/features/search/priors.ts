import { languageOf } from "../../languages/registry.ts";
import { isInlineTest, isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { hasGeneratedHeader, isGeneratedPath } from "../structure/generated.ts";
import type { Question } from "./question.ts";
import { PRIORS } from "./weights.ts";

const PERIPHERY =
  /^testing\/|(^|\/)_?(examples?|samples?|demos?|bench(es|marks?)?|docs?|fixtures?|vendor|third_party|externals?)\/|\.d\.\w+$/;
/** Files that hold a feature's words, but that a task seldom changes unless it says so. */
const ASIDE = [
  {
    path: /(^|\/)(migrations?|migrate|alembic)\/|(^|\/)db\/schema\.\w+$/i,
    task: /migrat|schema|column|\bindex|\btable/i,
  },
  {
    path: /(^|\/)(lang|locales?|i18n|translations?)\/(.*\/)?[a-z]{2}([_-][A-Za-z]{2,4})?[./]/,
    task: /translat|locale|i18n|language|wording|typo|spel/i,
  },
  {
    path: /\.(s?css|less)$/,
    task: /css|styl|colou?r|font|layout|margin|padding|spacing|align|theme|dark|mobile|width|height/i,
  },
];
const SETTINGS =
  /(^|\/)(conf(ig)?s?|configuration|settings|constants|consts|defaults)[./]|(^|\/)\.env|\.(ya?ml|toml|ini|properties)$/i;
const VALUES = new Set<SymbolKind>(["key", "variable", "field"]);
const CONSTANT = /^[A-Z][A-Z\d_]+$/;
const KINDS: Partial<Record<SymbolKind, number>> = {
  file: 0.8,
  module: 0.8,
  interface: 0.8,
  type: 0.8,
  field: 0.7,
  variable: 0.95,
};

/** How likely a task is to be about a file, whatever its words. */
export function filePrior(path: string, question: Question): number {
  const { asksForTests, asksForData, title } = question;
  if (isGiven(path, question)) return 1;
  if (isTestPath(path)) return asksForTests ? PRIORS.wantedTest : PRIORS.test;
  if (isGeneratedPath(path)) return PRIORS.generated;
  const aside = ASIDE.find((kind) => kind.path.test(path));
  if (aside?.task.test(title)) return 1;
  if (question.asksForValue && !aside && isSettings(path)) return PRIORS.wantedSetting;
  if (languageOf(path)?.tier === "data") return asksForData ? 1 : PRIORS.data;
  if (PERIPHERY.test(path)) return PRIORS.periphery;
  return aside ? PRIORS.aside : 1;
}

/** What `filePrior` cannot know without opening the file. */
export function priorByContent(project: Project, path: string, question: Question): number {
  if (isGiven(path, question) || filePrior(path, question) <= PRIORS.generated) return 1;
  return hasGeneratedHeader(project.read(path), () => project.syntaxOf(path)) ? PRIORS.generated : 1;
}

/** A folder such as `.github` configures a tool, and not the product. */
const isSettings = (path: string): boolean => SETTINGS.test(path) && !PERIPHERY.test(path) && !/^\.[^/]+\//.test(path);

const isGiven = (path: string, { mentions }: Question): boolean =>
  mentions.some(({ text, weight }) => weight >= 1 && (path === text || path.endsWith(`/${text}`)));

/** `coverage` is the share of the question's subject that the symbol holds. */
export function symbolPrior(project: Project, symbol: CodeSymbol, question: Question, coverage = 0): number {
  const { asksForTests, asksForValue } = question;
  if (asksForValue && VALUES.has(symbol.kind)) {
    const wanted = 1 + PRIORS.wantedValue * coverage;
    if (isSettings(symbol.file)) return wanted;
    // As much as a setting, whose file has had this factor.
    if (CONSTANT.test(symbol.name) && symbol.kind !== "key") return wanted * PRIORS.wantedSetting;
  }
  // An interface's method has no body, and tells as little as a field.
  const isDeclaredOnly = symbol.kind === "method" && project.symbol(symbol.parent ?? "")?.kind === "interface";
  return (
    (KINDS[isDeclaredOnly ? "field" : symbol.kind] ?? 1) * (isInlineTest(symbol) && !asksForTests ? PRIORS.test : 1)
  );
}
