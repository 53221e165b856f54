import type { FindExactSymbolArgs, SearchArgs } from "../../../generated/builtin-types.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { similarSymbols, symbolsCalled } from "../../search/names.ts";
import { rankSymbols } from "../../search/rank.ts";
import { isTestCode } from "../../search/test-code.ts";
import { count, name, object, text } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { counted, signatureLine, skippedNote, textOf, withRange } from "../shared/format.ts";
import { pageOf } from "../shared/paging.ts";
import { defineTool } from "../tool.ts";

const DEFAULT_RESULTS = 10;
const DEFAULT_MATCHES = 20;
const MAX_RESULTS = 200;

export const search = defineTool<SearchArgs>({
  name: "tracedecay_search",
  description: "Ranks symbols by keywords or parts of a name. Gives ids and signatures.",
  parameters: object({ query: name(), limit: count(DEFAULT_RESULTS), cursor: text() }, "query"),
  read_only: true,
  group: "code search",
  policy: { everyday: true, cursor_argument: "cursor" },
  run({ query, limit = DEFAULT_RESULTS, cursor }, { project }) {
    const { ranked, total } = rankSymbols(project, query, MAX_RESULTS);
    const found = ranked.length > 0 ? ranked.map(({ symbol }) => symbol) : similarSymbols(project, query.trim());
    const page = pageOf(found, {
      query: [project.root, "search", query],
      version: project.generation,
      cursor,
      limit,
      row: signatureLine,
    });
    return {
      text: textOf(searchHeading(total, found.length), page.lines, skippedNote(project)),
      data: { results: page.items.map(withRange), total: Math.max(total, found.length), next_cursor: page.nextCursor },
    };
  },
});

function searchHeading(total: number, listed: number): string {
  if (listed === 0) return "No symbol matches. Try other words, or tracedecay_grep, which covers all text files.";
  if (total === 0) return "No symbol holds these words. Similar names:";
  return total > listed
    ? `The best ${listed} of ${total} matching symbols:`
    : `${counted(total, "symbol")}, best first:`;
}

export const findExactSymbol = defineTool<FindExactSymbolArgs>({
  name: "tracedecay_find_exact_symbol",
  description: "Lists the declarations of an exact name, bare or as Class.method.",
  parameters: object({ name: name(), limit: count(DEFAULT_MATCHES) }, "name"),
  read_only: true,
  group: "code navigation",
  policy: { everyday: true },
  run(args, { project }) {
    const name = args.name.trim();
    const byId = project.symbol(name);
    const all = (byId ? [byId] : symbolsCalled(project, name)).toSorted((a, b) => prominence(b) - prominence(a));
    if (all.length === 0) return noDeclaration(project, name);

    const matches = all.slice(0, args.limit ?? DEFAULT_MATCHES);
    const { text, handle } = cutWithHandle(project, matches.map(signatureLine).join("\n"));
    return {
      text: textOf(
        `${counted(all.length, "declaration")} of ${name}:`,
        text,
        matches.length < all.length && `Showing ${matches.length}. For all, repeat the call with limit: ${all.length}.`,
        skippedNote(project),
      ),
      data: { name, count: all.length, matches: matches.map(withRange), ...(handle && { handle }) },
    };
  },
});

const prominence = (symbol: CodeSymbol): number =>
  (isTestCode(symbol) ? 0 : 4) + (symbol.parent === symbol.file ? 2 : 0) + Number(symbol.exported);

function noDeclaration(project: Project, name: string) {
  const suggestions = similarSymbols(project, name);
  const text = textOf(
    "No indexed file declares that name. Local variables and dependencies are not indexed; tracedecay_grep finds any use.",
    suggestions.length > 0 && ["Similar names:", ...suggestions.map(signatureLine)],
    skippedNote(project),
  );
  return { text, data: { name, count: 0, matches: [], suggestions: suggestions.map((symbol) => symbol.id) } };
}
