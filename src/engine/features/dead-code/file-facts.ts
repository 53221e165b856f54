/** All that the search for dead code reads from one file. It is kept until that file changes. */
import { encloses } from "../../base/spans.ts";
import type { Loading } from "../../languages/api/analysis/analysis.ts";
import type { Source } from "../../languages/api/analysis/source.ts";
import type { ImportSyntax } from "../../model/syntax.ts";
import type { CodeFile } from "../structure/codebase.ts";
import { perFile, sourceOf } from "../structure/source.ts";
import { keepRulesOf, type SymbolRule } from "./keep-rules.ts";
import { hashOfName, mentionsIn, type PackedMentions } from "./mentions.ts";
import { type StringClues, stringCluesIn } from "./string-clues.ts";

export interface Import extends Pick<ImportSyntax, "from" | "isForwarded"> {
  firstLine: number;
  lastLine: number;
  /** The position of the symbol around it, or -1. */
  owner: number;
  /** `isValue`: the file hands it on, so if it is a module, any of its exports may be used. */
  names: { name: string; local: string; isValue: boolean }[];
  /** As `import("./oven")`, it gives the module as a value and binds no name. */
  isExpression: boolean;
}

export interface FileFacts extends StringClues {
  /** By a symbol's position. Empty for a file that is not judged. */
  rules: SymbolRule[];
  mentions: PackedMentions;
  imports: Import[];
  /** The first and last line of each list of exports that the graph takes for uses. */
  exportLists: [number, number][];
  loading?: Loading;
}

/** What the file writes for an imported name: `units` after `import shop.stock.units`. */
const writtenName = ({ from }: ImportSyntax, local: string): number =>
  hashOfName(from.startsWith(`${local}.`) ? from.slice(from.lastIndexOf(".") + 1) : local);

export const factsOf = perFile((project, { path, analysis, role }: CodeFile): FileFacts => {
  const source = sourceOf(project, path);
  const { symbols, syntax, lines } = source;
  const language = analysis?.deadCode;
  const isJudged = language !== undefined && role === "product";
  const rules = isJudged ? keepRulesOf(source, language) : [];
  const exportLists = language?.modules?.exportListsIn(source) ?? [];
  const imported = new Set(syntax.imports.flatMap((each) => each.names.map(({ local }) => writtenName(each, local))));
  const skipped = [...exportLists, ...syntax.imports];
  const { mentions, values } = mentionsIn(source, declaredNames(source, rules), skipped, imported);
  const forwardsAll = language?.modules?.forwardsImports?.(path);
  const imports = syntax.imports.map((each): Import => {
    const { from, start, end, names, runsAtLoad, isForwarded } = each;
    return {
      from,
      firstLine: lines.lineAt(start),
      lastLine: lines.lineAt(end - 1),
      owner: runsAtLoad && language?.modules ? -1 : symbols.findLastIndex((symbol) => encloses(symbol, each)),
      names: names.map(({ name, local }) => ({ name, local, isValue: values.has(writtenName(each, local)) })),
      isForwarded: isForwarded || (forwardsAll && runsAtLoad),
      isExpression: names.length === 0 && source.tokensIn(each)[1] === "(",
    };
  });
  return {
    rules,
    mentions,
    imports,
    exportLists: exportLists.map(({ start, end }) => [lines.lineAt(start), lines.lineAt(end - 1)]),
    loading: isJudged ? language.modules?.loadingOf(source) : undefined,
    ...stringCluesIn(source, language?.modules?.foldersLoadedBy(source) ?? []),
  };
});

/** An interface's method is left out: it asks for its namesakes, whether or not anything calls it. */
function declaredNames(source: Source, rules: SymbolRule[]): Set<number> {
  const { symbols } = source;
  const shapes = new Set(symbols.flatMap(({ id, kind }) => (kind === "interface" || kind === "type" ? id : [])));
  const declared = symbols.filter(({ parent = "" }, at) => !shapes.has(parent) && !rules[at]?.isShape);
  return new Set(declared.map((symbol) => source.nameStartOf(symbol)));
}
